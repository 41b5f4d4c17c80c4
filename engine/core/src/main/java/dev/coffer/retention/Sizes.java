package dev.coffer.retention;

import java.util.stream.LongStream;

/** What counts as a sharp fall in the size of a job's snapshots. */
public final class Sizes {
    public static final int COMPARED_WITH = 5;

    private static final int LEAST_FALL_BYTES = 16 << 10;

    private Sizes() {}

    /** The median of the first few, of which there must be one. */
    public static long usual(LongStream newestFirst) {
        long[] sizes = newestFirst.limit(COMPARED_WITH).sorted().toArray();
        return sizes[sizes.length / 2];
    }

    public static boolean fell(long from, long to, int percent) {
        return from - to >= LEAST_FALL_BYTES && (from - to) * 100.0 > (double) from * percent;
    }
}
