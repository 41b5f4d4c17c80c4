package dev.coffer.server.drill.loader;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

/** A stream that is cheap to read by the byte and by the line. For one thread. */
public final class ByteInput {
    private static final int BUFFER_BYTES = 64 << 10;
    private static final int MAX_PART_BYTES = 1 << 20;

    private final InputStream source;
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private int position;
    private int end;
    private long line = 1;

    public ByteInput(InputStream source) {
        this.source = source;
    }

    /** The next byte, which stays unread, or -1 at the end. */
    public int peek() throws IOException {
        if (position == end) {
            position = 0;
            end = source.readNBytes(buffer, 0, buffer.length);
        }
        return position == end ? -1 : Byte.toUnsignedInt(buffer[position]);
    }

    public int read() throws IOException {
        int next = peek();
        position += next < 0 ? 0 : 1;
        line += next == '\n' ? 1 : 0;
        return next;
    }

    /** The rest of the line with its line feed, or about a megabyte of a longer one. Empty at the end. */
    public byte[] readLinePart() throws IOException {
        ByteArrayOutputStream part = new ByteArrayOutputStream();
        boolean whole = false;
        while (!whole && part.size() < MAX_PART_BYTES && peek() >= 0) {
            int start = position;
            while (!whole && position < end) {
                whole = buffer[position++] == '\n';
            }
            part.write(buffer, start, position - start);
        }
        line += whole ? 1 : 0;
        return part.toByteArray();
    }

    long line() {
        return line;
    }
}
