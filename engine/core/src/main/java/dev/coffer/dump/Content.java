package dev.coffer.dump;

import dev.coffer.error.CofferException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A buffer over a source that must see every byte read, in large calls, because it copies them into storage. */
final class Content extends InputStream {
    /** The most that can be peeked at, or kept as the tail. */
    static final int MAX_HELD_BYTES = 64 << 10;

    private static final int MIN_READ_BYTES = 64 << 10;

    private final InputStream source;
    private final byte[] buffer = new byte[MAX_HELD_BYTES + 2 * MIN_READ_BYTES];
    private int start;
    private int end;
    private long bytesRead;
    private boolean ended;
    private @Nullable CofferException sourceFailure;

    Content(InputStream source) {
        this.source = source;
    }

    /** The next {@code count} bytes, or all that are left. They stay unread. */
    byte[] peek(int count) throws IOException {
        hold(count);
        return Arrays.copyOfRange(buffer, start, Math.min(end, start + count));
    }

    @Override
    public int read() throws IOException {
        return hold(1) ? Byte.toUnsignedInt(buffer[start++]) : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (length > 0 && !hold(1)) {
            return -1;
        }
        int count = Math.min(length, end - start);
        System.arraycopy(buffer, start, target, offset, count);
        start += count;
        return count;
    }

    /** Passes over {@code count} bytes. False if there were fewer. */
    boolean discard(long count) throws IOException {
        long left = count;
        while (left > 0 && hold(1)) {
            int step = (int) Math.min(left, end - start);
            start += step;
            left -= step;
        }
        return left == 0;
    }

    /** Passes over all but the last {@code count} bytes. */
    void discardAllBut(int count) throws IOException {
        do {
            start = Math.max(start, end - count);
        } while (hold(count + 1));
    }

    void drain() throws IOException {
        discardAllBut(0);
    }

    long position() {
        return bytesRead - (end - start);
    }

    /** Whether the failure came from the source, rather than from something that reads this. */
    @SuppressWarnings("ReferenceEquality")
    boolean threw(CofferException failure) {
        return failure == sourceFailure;
    }

    private boolean hold(int count) throws IOException {
        while (end - start < count && !ended) {
            fill();
        }
        return end - start >= count;
    }

    private void fill() throws IOException {
        if (start == end || buffer.length - end < MIN_READ_BYTES) {
            System.arraycopy(buffer, start, buffer, 0, end - start);
            end -= start;
            start = 0;
        }
        try {
            int count = source.read(buffer, end, buffer.length - end);
            ended = count < 0;
            end += Math.max(count, 0);
            bytesRead += Math.max(count, 0);
        } catch (CofferException e) {
            sourceFailure = e;
            throw e;
        }
    }
}
