package dev.coffer.repository;

import dev.coffer.pack.Block;

/**
 * What all work on one repository may use together, however many clients there are.
 *
 * @param memoryBytes the heap to plan with; at least 64 MiB for backups
 */
public record Capacity(int threads, long memoryBytes) {
    public static Capacity ofThisProcess() {
        Runtime runtime = Runtime.getRuntime();
        return new Capacity(runtime.availableProcessors(), runtime.maxMemory() / 2);
    }

    /** A replica takes blocks as they are, and has one piece of work at a time. */
    Capacity ofReplica() {
        return new Capacity(threads, 16 << 20);
    }

    /** Decoded blocks that readers may come back to. */
    long cacheBytes() {
        return memoryBytes / 4;
    }

    /** Chunks that backups hold while their blocks fill. */
    long heldBytes() {
        return memoryBytes / 4;
    }

    /** Rows that are being sorted or looked up, before they go to disk. */
    int scratchBytes() {
        return (int) Math.min(Integer.MAX_VALUE, memoryBytes / 6);
    }

    /** Blocks between being full and being in a pack. Each may need its bases too. */
    int blocksEncoding() {
        return blocksFor(2 * threads + 2);
    }

    /** Blocks being read and decoded, once for plain blocks and once for deltas. */
    int blocksLoading() {
        return blocksFor(2 * threads + 2);
    }

    /** Batches that restores have read and not yet sent. */
    int batchesAhead() {
        return blocksFor(2 * threads + 4);
    }

    /** Stretches of sealed blocks that restores have asked the store for and not yet got past. */
    int stretchesAhead() {
        return Math.clamp(memoryBytes / 6 / Stretch.MAX_BYTES, 3, 24);
    }

    int packsUploading() {
        return 8;
    }

    private int blocksFor(int wanted) {
        return Math.clamp(memoryBytes / (12L * Block.MAX_BYTES), BlockLoader.MAX_BLOCKS_AT_ONCE, wanted);
    }
}
