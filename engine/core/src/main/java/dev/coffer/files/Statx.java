package dev.coffer.files;

import dev.coffer.tree.Metadata;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;

/** Reads {@code struct statx}, which is laid out alike on all processors. */
final class Statx {
    static final int FIFO = 0010000;
    static final int CHARACTER_DEVICE = 0020000;
    static final int BLOCK_DEVICE = 0060000;
    static final int SOCKET = 0140000;
    private static final int DIRECTORY = 0040000;
    private static final int FILE = 0100000;
    private static final int SYMLINK = 0120000;
    private static final int TYPE_BITS = 0170000;

    private static final int BYTES = 256;
    private static final int BASIC_STATS = 0x7FF;
    private static final int SECTOR_BYTES = 512;

    private static final int LINKS_AT = 16;
    private static final int USER_AT = 20;
    private static final int GROUP_AT = 24;
    private static final int MODE_AT = 28;
    private static final int INODE_AT = 32;
    private static final int SIZE_AT = 40;
    private static final int SECTORS_AT = 48;
    private static final int CHANGED_AT = 96;
    private static final int MODIFIED_AT = 112;
    private static final int DEVICE_MAJOR_AT = 128;
    private static final int DEVICE_MINOR_AT = 132;
    private static final int FILE_SYSTEM_AT = 136;

    private Statx() {}

    /** An empty name stands for the descriptor itself. */
    static Status of(int descriptor, byte[] name) throws FileException {
        byte[] bytes = new byte[BYTES];
        int flags = Libc.AT_SYMLINK_NOFOLLOW | Libc.AT_NO_AUTOMOUNT | Libc.AT_EMPTY_PATH;
        Errno.call(() -> Libc.syscall(Libc.SYS_STATX, descriptor, name, flags, BASIC_STATS, bytes));
        ByteBuffer fields = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
        int mode = fields.getChar(MODE_AT);
        return new Status(
                type(mode),
                new Status.Identity(fields.getLong(FILE_SYSTEM_AT), fields.getLong(INODE_AT)),
                mode & Metadata.MODE_BITS,
                Accounts.USERS.owner(unsigned(fields, USER_AT)),
                Accounts.GROUPS.owner(unsigned(fields, GROUP_AT)),
                unsigned(fields, LINKS_AT),
                fields.getLong(SIZE_AT),
                fields.getLong(SECTORS_AT) * SECTOR_BYTES,
                time(fields, MODIFIED_AT),
                time(fields, CHANGED_AT),
                unsigned(fields, DEVICE_MAJOR_AT),
                unsigned(fields, DEVICE_MINOR_AT));
    }

    private static Status.Type type(int mode) throws FileException {
        return switch (mode & TYPE_BITS) {
            case FILE -> Status.Type.FILE;
            case DIRECTORY -> Status.Type.DIRECTORY;
            case SYMLINK -> Status.Type.SYMLINK;
            case FIFO -> Status.Type.FIFO;
            case SOCKET -> Status.Type.SOCKET;
            case CHARACTER_DEVICE -> Status.Type.CHARACTER_DEVICE;
            case BLOCK_DEVICE -> Status.Type.BLOCK_DEVICE;
            default -> throw new FileException(FileException.Kind.UNSUPPORTED, "Unknown type of file");
        };
    }

    private static long unsigned(ByteBuffer fields, int offset) {
        return Integer.toUnsignedLong(fields.getInt(offset));
    }

    /** Some file systems hold times past the billion years of an Instant. */
    private static Instant time(ByteBuffer fields, int offset) {
        return Instant.ofEpochSecond(
                Math.clamp(fields.getLong(offset), Instant.MIN.getEpochSecond(), Instant.MAX.getEpochSecond()),
                Math.clamp(fields.getInt(offset + Long.BYTES), 0, 999_999_999));
    }
}
