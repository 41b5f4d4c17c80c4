package dev.coffer.compression;

import dev.coffer.error.IncompleteInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** The bytes that a decoder has yet to consume, and the ways in which they can be wrong. */
final class CompressedInput {
    private static final int BUFFER_BYTES = 128 << 10;

    private final InputStream source;
    private final Compression format;
    private final byte[] array = new byte[BUFFER_BYTES];
    private final ByteBuffer buffer = ByteBuffer.wrap(array).limit(0);
    private long bytesRead;
    private boolean ended;

    CompressedInput(InputStream source, Compression format) {
        this.source = source;
        this.format = format;
    }

    /** Reads until a few bytes wait or the source ends. Moving the result's position consumes them. */
    ByteBuffer peek(int count) throws IOException {
        while (buffer.remaining() < count && !ended) {
            buffer.compact().flip();
            int read = source.read(array, buffer.limit(), array.length - buffer.limit());
            if (read < 0) {
                ended = true;
            } else {
                buffer.limit(buffer.limit() + read);
                bytesRead += read;
            }
        }
        return buffer;
    }

    /** Like {@link #peek}, where the format demands the bytes. */
    ByteBuffer require(int count) throws IOException {
        if (peek(count).remaining() < count) {
            throw cut();
        }
        return buffer;
    }

    /** Consumes the rest, which may only be the zeros with which tar programs fill their last record. */
    void skipPadding() throws IOException {
        while (peek(1).hasRemaining()) {
            if (buffer.get() != 0) {
                throw damaged("other data follows its end");
            }
        }
    }

    long bytesConsumed() {
        return bytesRead - buffer.remaining();
    }

    Compression format() {
        return format;
    }

    IncompleteInputException cut() {
        return new IncompleteInputException("The " + format.label() + " stream breaks off after " + bytesRead
                + " bytes. The program that wrote it probably died: check its exit status and send it again.");
    }

    IncompleteInputException damaged(String finding) {
        return new IncompleteInputException("The " + format.label() + " stream is damaged near byte "
                + bytesConsumed() + ": " + finding + ". Make sure that nothing else writes to the pipe or alters it,"
                + " such as a terminal, and send it again.");
    }

    IncompleteInputException otherFormat() {
        return new IncompleteInputException("The input does not begin like a " + format.label()
                + " stream. Send it from its first byte, or do not declare it as " + format.label() + ".");
    }
}
