package dev.coffer.files;

import com.google.protobuf.ByteString;
import dev.coffer.tree.Body;
import dev.coffer.tree.EntryName;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Set;

/** A directory on Linux. */
final class LinuxFolder extends LinuxNode implements Folder {
    private static final byte[] ITSELF = {'.', 0};
    private static final Set<ByteString> DOTS = Set.of(ByteString.copyFromUtf8("."), ByteString.copyFromUtf8(".."));
    private static final int PRIVATE_MODE = 0600;
    private static final int RENAME_NOREPLACE = 1;
    private static final long MAX_DEVICE_MAJOR = 0xFFF;
    private static final long MAX_DEVICE_MINOR = 0xF_FFFF;

    private static final int LISTING_BYTES = 16 << 10;
    private static final int RECORD_LENGTH_AT = 16;
    private static final int TYPE_AT = 18;
    private static final int NAME_AT = 19;
    private static final int DT_UNKNOWN = 0;
    private static final int DT_DIR = 4;

    private LinuxFolder(int descriptor) {
        super(descriptor);
    }

    static Folder root() throws FileException {
        return new LinuxFolder((int) Errno.check(open(Libc.AT_FDCWD, new byte[] {'/', 0}, Libc.O_PATH)));
    }

    @Override
    public void list(Visitor visitor) throws FileException {
        try (LinuxNode listing = new LinuxNode((int) Errno.check(openUnnoticed(ITSELF, Libc.O_DIRECTORY)))) {
            byte[] records = new byte[LISTING_BYTES];
            long length;
            do {
                length = Errno.call(
                        () -> Libc.syscall(Libc.SYS_GETDENTS64, listing.descriptor(), records, records.length));
            } while (length > 0 && visitAll(records, length, visitor));
        }
    }

    @Override
    public Status status(EntryName name) throws FileException {
        return Statx.of(descriptor(), string(name));
    }

    @Override
    public Folder openFolder(EntryName name) throws FileException {
        return new LinuxFolder(openChild(name, Libc.O_PATH | Libc.O_DIRECTORY));
    }

    @Override
    public OpenFile openFile(EntryName name) throws FileException {
        long file = openUnnoticed(string(name), Libc.O_NOFOLLOW | Libc.O_NONBLOCK | Libc.O_NOCTTY);
        return file < 0 && Errno.last() == Errno.EAGAIN ? openLeased(name) : new LinuxFile((int) Errno.check(file));
    }

    @Override
    public Node openNode(EntryName name) throws FileException {
        return new LinuxNode(openChild(name, Libc.O_PATH));
    }

    @Override
    public ByteString readLink(EntryName name) throws FileException {
        byte[] target = new byte[Libc.PATH_MAX];
        long length = Errno.call(() -> Libc.readlinkat(descriptor(), string(name), target, target.length));
        return ByteString.copyFrom(target, 0, (int) length);
    }

    @Override
    public OpenFile createFile(EntryName name) throws FileException {
        return new LinuxFile(openChild(name, Libc.O_WRONLY | Libc.O_CREAT | Libc.O_EXCL));
    }

    @Override
    public void createFolder(EntryName name, int mode) throws FileException {
        Errno.call(() -> Libc.mkdirat(descriptor(), string(name), mode));
    }

    @Override
    public void createSpecial(EntryName name, Body body) throws FileException {
        switch (body) {
            case Body.Symlink link -> {
                byte[] target = whole(link.target());
                Errno.call(() -> Libc.symlinkat(target, descriptor(), string(name)));
            }
            case Body.Fifo fifo -> createNode(name, Statx.FIFO, 0);
            case Body.UnixSocket socket -> createNode(name, Statx.SOCKET, 0);
            case Body.Device device ->
                createNode(name, device.block() ? Statx.BLOCK_DEVICE : Statx.CHARACTER_DEVICE, number(device));
            default -> throw new IllegalArgumentException("Files and folders have methods of their own.");
        }
    }

    @Override
    public void createHardLink(EntryName name, Folder existingFolder, EntryName existingName) throws FileException {
        int from = ((LinuxFolder) existingFolder).descriptor();
        Errno.call(() -> Libc.linkat(from, string(existingName), descriptor(), string(name), 0));
    }

    @Override
    public void rename(EntryName from, EntryName to, boolean replace) throws FileException {
        if (!replace) {
            long result = Errno.attempt(() -> Libc.syscall(
                    Libc.SYS_RENAMEAT2, descriptor(), string(from), descriptor(), string(to), RENAME_NOREPLACE));
            if (result == 0 || Errno.last() != Errno.EINVAL) {
                Errno.check(result);
                return;
            }
            // NFS and others lack the flag.
            if (find(to).isPresent()) {
                throw Errno.failure(Errno.EEXIST);
            }
        }
        Errno.call(() -> Libc.renameat(descriptor(), string(from), descriptor(), string(to)));
    }

    @Override
    public void remove(EntryName name) throws FileException {
        Errno.call(() -> Libc.unlinkat(descriptor(), string(name), 0));
    }

    @Override
    public void removeEmptyFolder(EntryName name) throws FileException {
        Errno.call(() -> Libc.unlinkat(descriptor(), string(name), Libc.AT_REMOVEDIR));
    }

    @Override
    public void syncFileSystem() throws FileException {
        long readable = open(descriptor(), ITSELF, Libc.O_DIRECTORY);
        if (readable < 0) {
            Libc.sync();
            return;
        }
        try (LinuxNode folder = new LinuxNode((int) readable)) {
            Errno.call(() -> Libc.syncfs(folder.descriptor()));
        }
    }

    private boolean visitAll(byte[] records, long length, Visitor visitor) {
        ByteBuffer fields = ByteBuffer.wrap(records).order(ByteOrder.nativeOrder());
        for (int start = 0; start < length; start += fields.getChar(start + RECORD_LENGTH_AT)) {
            ByteString bytes = Libc.stringAt(records, start + NAME_AT);
            if (!DOTS.contains(bytes)) {
                EntryName name = new EntryName(bytes);
                if (!visitor.visit(name, isDirectory(name, records[start + TYPE_AT]))) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean isDirectory(EntryName name, int listedType) {
        try {
            return listedType == DT_UNKNOWN ? status(name).type() == Status.Type.DIRECTORY : listedType == DT_DIR;
        } catch (FileException e) {
            // Whoever looks at that name meets the failure, and the other names are still listed.
            return false;
        }
    }

    /** A file server holds a lease on the file. Waiting for it is safe once this is known to be no FIFO. */
    private OpenFile openLeased(EntryName name) throws FileException {
        try (LinuxNode node = new LinuxNode(openChild(name, Libc.O_PATH))) {
            if (node.status().type() != Status.Type.FILE) {
                throw Errno.failure(Errno.EAGAIN);
            }
            return new LinuxFile((int) Errno.check(open(Libc.AT_FDCWD, node.procPath(), Libc.O_RDONLY)));
        }
    }

    /** Leaves the access time alone, which only the owner and root may ask for. */
    private long openUnnoticed(byte[] name, int flags) {
        long opened = open(descriptor(), name, flags | Libc.O_NOATIME);
        return opened < 0 && Errno.last() == Errno.EPERM ? open(descriptor(), name, flags) : opened;
    }

    private int openChild(EntryName name, int flags) throws FileException {
        return (int) Errno.check(open(descriptor(), string(name), flags | Libc.O_NOFOLLOW));
    }

    private void createNode(EntryName name, int type, long device) throws FileException {
        Errno.call(() -> Libc.syscall(Libc.SYS_MKNODAT, descriptor(), string(name), type | PRIVATE_MODE, device));
    }

    /** The kernel keeps the major number between the minor's low byte and its rest. */
    private static long number(Body.Device device) throws FileException {
        if (device.major() > MAX_DEVICE_MAJOR || device.minor() > MAX_DEVICE_MINOR) {
            throw Errno.failure(Errno.EINVAL);
        }
        return (device.minor() & 0xFF) | (device.major() << 8) | ((device.minor() >> 8) << 20);
    }

    private static long open(int folder, byte[] name, int flags) {
        return Errno.attempt(() -> Libc.openat(folder, name, flags | Libc.O_CLOEXEC, PRIVATE_MODE));
    }

    private static byte[] string(EntryName name) {
        return Libc.string(name.bytes());
    }
}
