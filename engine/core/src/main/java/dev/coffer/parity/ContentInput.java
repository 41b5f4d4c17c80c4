package dev.coffer.parity;

import dev.coffer.store.Content;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** An object from its start to its end, in reads of a good size. */
final class ContentInput extends InputStream {
    private static final int READ_BYTES = 1 << 20;

    private final Content content;
    private ByteBuffer buffer = ByteBuffer.allocate(0);
    private long position;

    ContentInput(Content content) {
        this.content = content;
    }

    @Override
    public int read() {
        return fill() ? Byte.toUnsignedInt(buffer.get()) : -1;
    }

    @Override
    public int read(byte[] target, int offset, int maxLength) {
        if (maxLength > 0 && !fill()) {
            return -1;
        }
        int length = Math.min(maxLength, buffer.remaining());
        buffer.get(target, offset, length);
        return length;
    }

    private boolean fill() {
        if (!buffer.hasRemaining() && position < content.size()) {
            buffer = ByteBuffer.wrap(content.read(position, READ_BYTES));
            position += buffer.remaining();
        }
        return buffer.hasRemaining();
    }
}
