package dev.coffer.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import dev.coffer.crypto.Sha256;
import dev.coffer.store.Disk;
import dev.coffer.tree.Metadata;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.DosFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.UserPrincipal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.apache.commons.lang3.StringUtils;

/** A path, standing in for an inode. */
class PlainNode implements Node {
    private static final int TYPE_BITS = 0170000;
    private static final int OWNER_MAY_WRITE = 0200;

    final PlainHost host;
    final Path path;

    interface Call<T> {
        T make() throws IOException;
    }

    PlainNode(PlainHost host, Path path) {
        this.host = host;
        this.path = path;
    }

    @Override
    public Status status() throws FileException {
        return call(() -> host.isUnix() ? unixStatus() : basicStatus());
    }

    @Override
    public List<Metadata.Xattr> xattrs() {
        return List.of();
    }

    @Override
    public boolean hasXattr(ByteString name) {
        return false;
    }

    @Override
    public void setXattr(Metadata.Xattr xattr) throws FileException {
        throw unsupported();
    }

    @Override
    public void removeXattr(ByteString name) throws FileException {
        throw unsupported();
    }

    @Override
    public void setOwner(long user, long group) throws FileException {
        if (user == SAME_OWNER && group == SAME_OWNER) {
            return;
        }
        if (!host.isUnix()) {
            throw unsupported();
        }
        if (user != SAME_OWNER) {
            set("unix:uid", (int) user);
        }
        set("unix:gid", (int) group);
    }

    /** Windows keeps only whether a file may be written. */
    @Override
    public void setMode(int mode) throws FileException {
        if (host.isUnix()) {
            set("unix:mode", mode);
        } else if (Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)) {
            set("dos:readonly", (mode & OWNER_MAY_WRITE) == 0);
        }
    }

    @Override
    public void setModified(Instant time) throws FileException {
        set("lastModifiedTime", FileTime.from(time));
    }

    @Override
    public void close() {}

    static <T> T call(Call<T> call) throws FileException {
        try {
            return call.make();
        } catch (IOException e) {
            throw failure(e);
        } catch (InvalidPathException e) {
            throw new FileException(FileException.Kind.OTHER, "This system cannot hold the name");
        }
    }

    static FileException unsupported() {
        return new FileException(FileException.Kind.UNSUPPORTED, "Coffer can do that only on Linux");
    }

    private static FileException failure(IOException cause) {
        return switch (cause) {
            case FileException known -> known;
            case NoSuchFileException e -> new FileException(FileException.Kind.MISSING, "No such file or directory");
            case FileAlreadyExistsException e ->
                new FileException(
                        FileException.Kind.EXISTS, "Its name is taken, perhaps by one that differs only in case");
            case AccessDeniedException e -> new FileException(FileException.Kind.DENIED, "Permission denied");
            default ->
                new FileException(
                        Disk.isFull(cause) ? FileException.Kind.FULL : FileException.Kind.OTHER,
                        StringUtils.stripEnd(
                                requireNonNullElse(
                                        cause instanceof FileSystemException e ? e.getReason() : cause.getMessage(),
                                        cause.getClass().getSimpleName()),
                                ".\r\n"));
        };
    }

    private void set(String attribute, Object value) throws FileException {
        call(() -> Files.setAttribute(path, attribute, value, LinkOption.NOFOLLOW_LINKS));
    }

    private Status unixStatus() throws IOException {
        Map<String, Object> all = Files.readAttributes(path, "unix:*", LinkOption.NOFOLLOW_LINKS);
        ToLongFunction<String> number = name -> ((Number) requireNonNull(all.get(name))).longValue();
        Function<String, Instant> time = name -> ((FileTime) requireNonNull(all.get(name))).toInstant();
        BiFunction<String, String, Metadata.Owner> owner = (id, name) -> new Metadata.Owner(
                number.applyAsLong(id) & 0xFFFF_FFFFL,
                ByteString.copyFromUtf8(((UserPrincipal) requireNonNull(all.get(name))).getName()));
        int mode = (int) number.applyAsLong("mode");
        Status.Type type = switch (mode & TYPE_BITS) {
            case 0100000 -> Status.Type.FILE;
            case 0040000 -> Status.Type.DIRECTORY;
            case 0120000 -> Status.Type.SYMLINK;
            case 0010000 -> Status.Type.FIFO;
            case 0140000 -> Status.Type.SOCKET;
            // Each system packs a device's numbers in a way of its own.
            default -> throw unsupported();
        };
        long size = number.applyAsLong("size");
        return new Status(
                type,
                new Status.Identity(number.applyAsLong("dev"), number.applyAsLong("ino")),
                mode & Metadata.MODE_BITS,
                owner.apply("uid", "owner"),
                owner.apply("gid", "group"),
                number.applyAsLong("nlink"),
                size,
                size,
                time.apply("lastModifiedTime"),
                time.apply("ctime"),
                0,
                0);
    }

    /** With no inode numbers, the path tells files apart. With no ctime, only the size and the mtime show a change. */
    private Status basicStatus() throws IOException {
        DosFileAttributes found = Files.readAttributes(path, DosFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        // A junction is "other", but so is what a cloud drive keeps, and that leads nowhere else.
        boolean isLink = found.isSymbolicLink()
                || (found.isOther() && !path.toRealPath().equals(path.toRealPath(LinkOption.NOFOLLOW_LINKS)));
        Status.Type type =
                isLink ? Status.Type.SYMLINK : found.isDirectory() ? Status.Type.DIRECTORY : Status.Type.FILE;
        ByteBuffer identity = ByteBuffer.wrap(Sha256.of(path.toString().getBytes(UTF_8)));
        Instant modified = found.lastModifiedTime().toInstant();
        return new Status(
                type,
                new Status.Identity(0, identity.getLong()),
                type != Status.Type.FILE ? 0755 : found.isReadOnly() ? 0444 : 0644,
                Metadata.Owner.UNKNOWN,
                Metadata.Owner.UNKNOWN,
                1,
                found.size(),
                found.size(),
                modified,
                modified,
                0,
                0);
    }
}
