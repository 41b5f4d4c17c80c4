package dev.coffer.pack;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Decides how hard one backup's blocks are compressed, from how its earlier ones went. Video, archives and ciphertext are
 * not worth the attempt. Rows of numbers and ids have few repeats, and a short search does nearly as well as a long one.
 * Safe for many threads.
 */
public final class Effort {
    /** How a block is compressed. */
    enum Search {
        SHORT,
        LONG,
        /** Both, for {@link #compared}. */
        TRIAL
    }

    /** Bytes can look random and still repeat, so now and then a block is tried regardless. */
    private static final int BLOCKS_SKIPPED_AFTER_A_FAILURE = 15;

    private static final int BLOCKS_BETWEEN_TRIALS = 16;
    private static final double TOLERATED_GROWTH = 1.04;

    /** A prime, so that the sample does not keep hitting one column of a table. */
    private static final int SAMPLE_STRIDE = 127;

    private static final double TOLERANCE = 1.02;

    private final AtomicInteger skipsLeft = new AtomicInteger();
    private final AtomicLong blocks = new AtomicLong();
    private volatile Search search = Search.LONG;

    public boolean isWorthTrying(List<byte[]> chunks) {
        return skipsLeft.get() <= 0 || !looksRandom(chunks) || skipsLeft.getAndDecrement() <= 0;
    }

    void attemptFailed() {
        skipsLeft.set(BLOCKS_SKIPPED_AFTER_A_FAILURE);
    }

    Search next() {
        return blocks.getAndIncrement() % BLOCKS_BETWEEN_TRIALS == 0 ? Search.TRIAL : search;
    }

    /** Takes the sizes of one sample after each search, and returns the one to go on with. */
    Search compared(int afterShort, int afterLong) {
        Search better = afterShort <= afterLong * TOLERATED_GROWTH ? Search.SHORT : Search.LONG;
        search = better;
        return better;
    }

    /** Whether two sampled bytes are equal no more often than chance has it. */
    private static boolean looksRandom(List<byte[]> chunks) {
        int[] counts = new int[256];
        long samples = 0;
        long equalPairs = 0;
        for (byte[] chunk : chunks) {
            for (int i = 0; i < chunk.length; i += SAMPLE_STRIDE) {
                equalPairs += counts[chunk[i] & 0xFF]++;
                samples++;
            }
        }
        return equalPairs < TOLERANCE * samples * (samples - 1) / 2 / counts.length;
    }
}
