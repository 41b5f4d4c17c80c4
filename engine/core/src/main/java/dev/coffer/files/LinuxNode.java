package dev.coffer.files;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.protobuf.ByteString;
import dev.coffer.error.LimitException;
import dev.coffer.tree.Metadata;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToLongFunction;

/**
 * An {@code O_PATH} descriptor, which needs no permission and opens nothing. Calls that do not take one get its name
 * under /proc, which leads to this very inode, even if that is a symbolic link.
 */
class LinuxNode implements Node {
    private static final int CLOSED = -1;
    private static final long MAX_OWNER = 0xFFFF_FFFEL;
    private static final long UTIME_OMIT = (1L << 30) - 2;
    private static final int USUAL_XATTR_BYTES = 256;
    /** The kernel's limit, for one value and for the list of names. */
    private static final int MAX_XATTR_BYTES = 64 << 10;

    private final AtomicInteger descriptor;

    LinuxNode(int descriptor) {
        this.descriptor = new AtomicInteger(descriptor);
    }

    @Override
    public Status status() throws FileException {
        return Statx.of(descriptor(), Libc.EMPTY_PATH);
    }

    @Override
    public List<Metadata.Xattr> xattrs() throws FileException {
        byte[] names = fetch(this::listXattrs).orElse(ByteString.EMPTY).toByteArray();
        List<Metadata.Xattr> xattrs = new ArrayList<>();
        long bytes = 0;
        for (int start = 0; start < names.length; ) {
            ByteString name = Libc.stringAt(names, start);
            start += name.size() + 1;
            Optional<ByteString> value = xattr(name);
            value.ifPresent(found -> xattrs.add(new Metadata.Xattr(name, found)));
            bytes += value.orElse(ByteString.EMPTY).size();
            if (bytes > Metadata.MAX_XATTR_BYTES) {
                throw new LimitException("An entry's extended attributes may have %d bytes, and these have more."
                        .formatted(Metadata.MAX_XATTR_BYTES));
            }
        }
        return xattrs;
    }

    @Override
    public boolean hasXattr(ByteString name) throws FileException {
        return xattr(name).isPresent();
    }

    @Override
    public void setXattr(Metadata.Xattr xattr) throws FileException {
        byte[] name = whole(xattr.name());
        Errno.call(() -> Libc.setxattr(
                procPath(), name, Libc.string(xattr.value()), xattr.value().size(), 0));
    }

    @Override
    public void removeXattr(ByteString name) throws FileException {
        Errno.call(() -> Libc.removexattr(procPath(), Libc.string(name)));
    }

    @Override
    public void setOwner(long user, long group) throws FileException {
        if (user > MAX_OWNER || group > MAX_OWNER) {
            throw Errno.failure(Errno.EINVAL);
        }
        Errno.call(() -> Libc.fchownat(descriptor(), Libc.EMPTY_PATH, (int) user, (int) group, Libc.AT_EMPTY_PATH));
    }

    @Override
    public void setMode(int mode) throws FileException {
        Errno.call(() -> Libc.chmod(procPath(), mode));
    }

    @Override
    public void setModified(Instant time) throws FileException {
        Errno.call(() -> Libc.utimensat(Libc.AT_FDCWD, procPath(), onlyModified(time), 0));
    }

    @Override
    public void close() {
        release();
    }

    final int descriptor() {
        return descriptor.get();
    }

    /** Closes, and gives the call's result. */
    final int release() {
        int open = descriptor.getAndSet(CLOSED);
        return open == CLOSED ? 0 : Libc.close(open);
    }

    final byte[] procPath() {
        return ("/proc/self/fd/" + descriptor() + "\0").getBytes(US_ASCII);
    }

    long listXattrs(byte[] buffer) {
        return Libc.listxattr(procPath(), buffer, buffer.length);
    }

    static long[] onlyModified(Instant time) {
        return new long[] {0, UTIME_OMIT, time.getEpochSecond(), time.getNano()};
    }

    /** Refuses bytes that a NUL would cut short. */
    static byte[] whole(ByteString bytes) throws FileException {
        byte[] string = Libc.string(bytes);
        if (Libc.stringAt(string, 0).size() != bytes.size()) {
            throw Errno.failure(Errno.EINVAL);
        }
        return string;
    }

    private Optional<ByteString> xattr(ByteString name) throws FileException {
        return fetch(buffer -> Libc.getxattr(procPath(), Libc.string(name), buffer, buffer.length));
    }

    private static Optional<ByteString> fetch(ToLongFunction<byte[]> call) throws FileException {
        for (int size = USUAL_XATTR_BYTES; ; size = MAX_XATTR_BYTES) {
            byte[] buffer = new byte[size];
            long length = Errno.attempt(() -> call.applyAsLong(buffer));
            if (length >= 0) {
                return Optional.of(ByteString.copyFrom(buffer, 0, (int) length));
            }
            int error = Errno.last();
            if (error == Errno.ENODATA || error == Errno.EOPNOTSUPP) {
                return Optional.empty();
            }
            if (error != Errno.ERANGE || size == MAX_XATTR_BYTES) {
                throw Errno.failure(error);
            }
        }
    }
}
