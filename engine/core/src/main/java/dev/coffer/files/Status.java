package dev.coffer.files;

import com.google.protobuf.ByteString;
import dev.coffer.tree.Body;
import dev.coffer.tree.Metadata;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;

/**
 * What the file system says of one inode.
 *
 * @param changed the ctime, which no program can set back
 * @param allocatedBytes less than the size if the file has holes, or is compressed
 * @param deviceMajor of the device that this stands for, if it is one
 */
public record Status(
        Type type,
        Identity identity,
        int mode,
        Metadata.Owner user,
        Metadata.Owner group,
        long links,
        long size,
        long allocatedBytes,
        Instant modified,
        Instant changed,
        long deviceMajor,
        long deviceMinor) {
    /** The types of inode. */
    public enum Type {
        FILE,
        DIRECTORY,
        SYMLINK,
        FIFO,
        SOCKET,
        CHARACTER_DEVICE,
        BLOCK_DEVICE;

        public static Type of(Body body) {
            return switch (body) {
                case Body.RegularFile file -> FILE;
                case Body.Directory directory -> DIRECTORY;
                case Body.Symlink link -> SYMLINK;
                case Body.Fifo fifo -> FIFO;
                case Body.UnixSocket socket -> SOCKET;
                case Body.Device device -> device.block() ? BLOCK_DEVICE : CHARACTER_DEVICE;
            };
        }
    }

    /** The same for all names of one inode. */
    public record Identity(long fileSystem, long inode) {
        public ByteString bytes() {
            return ByteString.copyFrom(ByteBuffer.allocate(2 * Long.BYTES)
                    .putLong(fileSystem)
                    .putLong(inode)
                    .flip());
        }
    }

    public Metadata metadata(List<Metadata.Xattr> xattrs) {
        return new Metadata(mode, user, group, modified, xattrs, ByteString.EMPTY);
    }
}
