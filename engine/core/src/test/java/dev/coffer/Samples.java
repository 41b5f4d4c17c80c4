package dev.coffer;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** Seeded content for tests. */
public final class Samples {
    private Samples() {}

    public static byte[] noise(long seed, int length) {
        byte[] bytes = new byte[length];
        new SplittableRandom(seed).nextBytes(bytes);
        return bytes;
    }

    /** Rows like a dump's, which compress to about half. */
    public static byte[] rows(long seed, int length) {
        RandomGenerator random = new SplittableRandom(seed);
        StringBuilder text = new StringBuilder();
        for (int row = 0; text.length() < length; row++) {
            text.append(row)
                    .append("\tcustomer\t")
                    .append(Long.toHexString(random.nextLong()))
                    .append('\n');
        }
        return text.substring(0, length).getBytes(US_ASCII);
    }

    /** A copy with eight bytes overwritten at scattered places. */
    public static byte[] changed(long seed, byte[] original, int places) {
        RandomGenerator random = new SplittableRandom(seed);
        byte[] copy = original.clone();
        for (int i = 0; i < places; i++) {
            System.arraycopy(noise(random.nextLong(), 8), 0, copy, random.nextInt(copy.length - 8), 8);
        }
        return copy;
    }
}
