package dev.coffer.archive;

import dev.coffer.error.IncompleteInputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;

/** The bytes of a tar, and the ways in which they can be wrong. */
final class TarInput {
    private static final int BUFFER_BYTES = 128 << 10;

    private final InputStream source;
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private int start;
    private int end;
    private long position;
    private boolean ended;

    TarInput(InputStream source) {
        this.source = source;
    }

    long position() {
        return position;
    }

    /** The next block, or all that is left. It stays unread. */
    byte[] peekBlock() throws IOException {
        hold(TarHeader.BYTES);
        return Arrays.copyOfRange(buffer, start, Math.min(end, start + TarHeader.BYTES));
    }

    /** Whether the next bytes, fewer than a record, are those of one record earlier. */
    boolean repeatsLastRecord(int count) throws IOException {
        if (position < TarHeader.RECORD_BYTES || !hold(count)) {
            return false;
        }
        int earlier = start - TarHeader.RECORD_BYTES;
        return Arrays.equals(buffer, earlier, earlier + count, buffer, start, start + count);
    }

    byte readByte() throws IOException {
        require();
        position++;
        return buffer[start++];
    }

    byte[] read(int count) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(count);
        copy(count, bytes);
        return bytes.toByteArray();
    }

    void skip(long count) throws IOException {
        copy(count, OutputStream.nullOutputStream());
    }

    void skipToBlock() throws IOException {
        skip(TarHeader.padding(position));
    }

    void copy(long count, OutputStream out) throws IOException {
        for (long left = count; left > 0; ) {
            require();
            int step = (int) Math.min(left, end - start);
            out.write(buffer, start, step);
            start += step;
            position += step;
            left -= step;
        }
    }

    IncompleteInputException damaged(String finding) {
        return new IncompleteInputException("The tar is damaged near byte " + position + ": " + finding
                + ". Make sure that nothing else writes to the pipe or alters it, and send it again.");
    }

    private void require() throws IOException {
        if (!hold(1)) {
            throw new IncompleteInputException("The tar stops after " + position + " bytes, without the two closing"
                    + " zero blocks. Probably tar died: check its error output and exit status, and run it again.");
        }
    }

    private boolean hold(int count) throws IOException {
        while (end - start < count && !ended) {
            if (start > BUFFER_BYTES / 2) {
                int dropped = start - TarHeader.RECORD_BYTES;
                System.arraycopy(buffer, dropped, buffer, 0, end - dropped);
                start -= dropped;
                end -= dropped;
            }
            int read = source.read(buffer, end, buffer.length - end);
            ended = read < 0;
            end += Math.max(read, 0);
        }
        return end - start >= count;
    }
}
