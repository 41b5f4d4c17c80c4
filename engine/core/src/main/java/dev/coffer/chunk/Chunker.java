package dev.coffer.chunk;

import java.util.Arrays;

/**
 * Cuts one file's bytes into chunks with FastCDC. The cuts depend on the content and the gear table alone, not on how
 * the bytes arrive.
 */
public final class Chunker {
    public static final int MIN_BYTES = 16 << 10;
    public static final int MAX_BYTES = 256 << 10;
    private static final int USUAL_BYTES = 64 << 10;
    private static final long STRICT_MASK = -1L << (Long.SIZE - 16);
    private static final long LOOSE_MASK = -1L << (Long.SIZE - 15);
    /** The hash forgets a byte after this many more. */
    private static final int WINDOW_BYTES = Long.SIZE;

    /** Takes each chunk, and may keep the array. */
    public interface Sink {
        void accept(byte[] chunk, boolean last);
    }

    private final long[] gear;
    private final Sink sink;
    // Grows as needed, since most files are small and many uploads are idle.
    private byte[] buffer = new byte[0];
    private int length;
    private long hash;
    private boolean atCut;

    public Chunker(long[] gear, Sink sink) {
        this.gear = gear;
        this.sink = sink;
    }

    public void write(byte[] bytes, int offset, int count) {
        int end = offset + count;
        while (offset < end) {
            // A chunk waits for the byte after it, which tells that it is not the last.
            if (atCut) {
                emit(false);
            }
            int taken = scan(bytes, offset, end) - offset;
            if (length + taken > buffer.length) {
                buffer = Arrays.copyOf(buffer, Math.clamp(2L * buffer.length, length + taken, MAX_BYTES));
            }
            System.arraycopy(bytes, offset, buffer, length, taken);
            length += taken;
            offset += taken;
        }
    }

    /** Ends the current chunk here: at the end of the file, or at a hole. */
    public void cut(boolean last) {
        if (length > 0) {
            emit(last);
        }
    }

    private void emit(boolean last) {
        byte[] chunk = Arrays.copyOf(buffer, length);
        length = 0;
        atCut = false;
        sink.accept(chunk, last);
    }

    /** Goes on until a cut, or the end of the input or of a stretch with one rule. Returns where it stopped. */
    private int scan(byte[] bytes, int from, int end) {
        int available = end - from;
        if (length < MIN_BYTES - WINDOW_BYTES) {
            return from + Math.min(available, MIN_BYTES - WINDOW_BYTES - length);
        }
        if (length < MIN_BYTES - 1) {
            hash = (hash << 1) + gear[bytes[from] & 0xFF];
            return from + 1;
        }
        boolean early = length < USUAL_BYTES;
        int limit = from + Math.min(available, (early ? USUAL_BYTES : MAX_BYTES) - length);
        int stop = findCut(bytes, from, limit, early ? STRICT_MASK : LOOSE_MASK);
        atCut |= length + (stop - from) == MAX_BYTES;
        return stop;
    }

    private int findCut(byte[] bytes, int from, int limit, long mask) {
        long[] table = gear;
        long rolling = hash;
        for (int i = from; i < limit; i++) {
            rolling = (rolling << 1) + table[bytes[i] & 0xFF];
            if ((rolling & mask) == 0) {
                atCut = true;
                return i + 1;
            }
        }
        hash = rolling;
        return limit;
    }
}
