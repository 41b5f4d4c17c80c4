package dev.coffer.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.SplittableRandom;

/**
 * Room on a disk for the writes that deleting takes. Backups stop short of the disk's end, which leaves room to copy
 * a pack. In case another program fills the disk, a small file holds room for the records.
 */
final class Reserve {
    private static final long MAX_FLOOR_BYTES = 128L << 20;
    private static final int FILE_BYTES = 512 << 10;
    /** For a file's last block, and the folders on its way. */
    private static final int OVERHEAD_BYTES = 16 << 10;

    private final Path root;
    private final Path file;

    Reserve(Path root) {
        this.root = root;
        this.file = root.resolve("reserve");
    }

    /** Refuses a backup's pack that would go below the floor. One that passes shows that the file can be made whole. */
    void admit(long bytes) throws IOException {
        if (!Files.isDirectory(root)) {
            return;
        }
        FileStore disk = Files.getFileStore(root);
        // Some network file systems report no size.
        if (disk.getTotalSpace() > 0
                && disk.getUsableSpace() - bytes < Math.min(MAX_FLOOR_BYTES, disk.getTotalSpace() / 8)) {
            throw new IOException("No space left above the reserve");
        }
        refill();
    }

    /** Gives up room for an object, if there is enough. */
    boolean release(long bytes) throws IOException {
        if (!Files.exists(file) || Files.size(file) < bytes + OVERHEAD_BYTES) {
            return false;
        }
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.truncate(Math.max(0, channel.size() - bytes - OVERHEAD_BYTES))
                    .force(true);
        }
        return true;
    }

    /** The bytes are random, so that a file system cannot compress them away. */
    private void refill() throws IOException {
        if (!Files.exists(file) || Files.size(file) < FILE_BYTES) {
            byte[] noise = new byte[FILE_BYTES];
            new SplittableRandom(0).nextBytes(noise);
            Disk.writeAtomically(file, root.resolve("tmp"), Payload.of(noise));
        }
    }
}
