package dev.coffer.pack;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Spares one backup the attempt to compress video, archives and ciphertext. Safe for many threads. */
public final class CompressionGate {
    /** Bytes can look random and still repeat, so now and then a block is tried regardless. */
    private static final int BLOCKS_SKIPPED_AFTER_A_FAILURE = 15;
    /** A prime, so that the sample does not keep hitting one column of a table. */
    private static final int SAMPLE_STRIDE = 127;

    private static final double TOLERANCE = 1.02;

    private final AtomicInteger skipsLeft = new AtomicInteger();

    public boolean isWorthTrying(List<byte[]> chunks) {
        return skipsLeft.get() <= 0 || !looksRandom(chunks) || skipsLeft.getAndDecrement() <= 0;
    }

    public void attemptFailed() {
        skipsLeft.set(BLOCKS_SKIPPED_AFTER_A_FAILURE);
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
