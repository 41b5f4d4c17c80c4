package dev.coffer.parity;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The two parity rows of a Reed-Solomon code over GF(256), as RAID 6 has them: P is the sum of the rows, and Q the sum in
 * which each row is doubled once for every row after it. Encoding so needs no table, and takes eight bytes a step.
 */
final class ReedSolomon {
    /** Beyond so many, two rows would have the same weight. */
    static final int MAX_ROWS = 255;

    /** x^8 + x^4 + x^3 + x^2 + 1, without its top. */
    private static final int POLYNOMIAL = 0x1d;

    private static final long TOP_BITS = 0x8080808080808080L;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final int[] POWERS = new int[MAX_ROWS];
    private static final int[] LOGARITHMS = new int[256];

    static {
        for (int exponent = 0, power = 1; exponent < MAX_ROWS; exponent++, power = (int) doubled(power)) {
            POWERS[exponent] = power;
            LOGARITHMS[power] = exponent;
        }
    }

    final byte[] p;
    final byte[] q;
    private final byte[] row;
    private int rows;

    ReedSolomon(int rowBytes) {
        row = new byte[Math.ceilDiv(rowBytes, Long.BYTES) * Long.BYTES];
        p = new byte[row.length];
        q = new byte[row.length];
    }

    /** Takes the next row, of which what lies beyond {@code length} counts as zeros. */
    void add(byte[] bytes, int length) {
        System.arraycopy(bytes, 0, row, 0, length);
        Arrays.fill(row, length, row.length, (byte) 0);
        for (int at = 0; at < row.length; at += Long.BYTES) {
            long word = (long) WORDS.get(row, at);
            WORDS.set(p, at, (long) WORDS.get(p, at) ^ word);
            WORDS.set(q, at, doubled((long) WORDS.get(q, at)) ^ word);
        }
        rows++;
    }

    /** A row's factor in Q, once all are added. */
    int weight(int rowNumber) {
        return POWERS[rows - 1 - rowNumber];
    }

    static byte[] sum(byte[] left, byte[] right) {
        byte[] sum = new byte[left.length];
        for (int at = 0; at < sum.length; at++) {
            sum[at] = (byte) (left[at] ^ right[at]);
        }
        return sum;
    }

    static byte[] times(byte[] bytes, int factor) {
        return shifted(bytes, LOGARITHMS[factor]);
    }

    static byte[] over(byte[] bytes, int divisor) {
        return shifted(bytes, MAX_ROWS - LOGARITHMS[divisor]);
    }

    private static byte[] shifted(byte[] bytes, int exponent) {
        byte[] product = new byte[bytes.length];
        for (int at = 0; at < product.length; at++) {
            if (bytes[at] != 0) {
                product[at] = (byte) POWERS[(LOGARITHMS[Byte.toUnsignedInt(bytes[at])] + exponent) % MAX_ROWS];
            }
        }
        return product;
    }

    private static long doubled(long bytes) {
        return ((bytes & ~TOP_BITS) << 1) ^ (((bytes & TOP_BITS) >>> 7) * POLYNOMIAL);
    }
}
