package dev.coffer.compression;

import static dev.coffer.compression.Compression.EXPANSION_ALLOWANCE_BYTES;
import static dev.coffer.compression.Compression.MAX_EXPANSION_RATIO;

import dev.coffer.error.LimitException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What all formats share: joining members, the padding at the end, and the limit on expansion. */
final class DecodingStream extends InputStream {
    private enum State {
        NEW,
        DECODING,
        ENDED,
        CLOSED
    }

    private final CompressedInput input;
    private final MemberDecoder decoder;
    private State state = State.NEW;
    private long bytesDecoded;
    private @Nullable Exception failure;

    DecodingStream(CompressedInput input, MemberDecoder decoder) {
        this.input = input;
        this.decoder = decoder;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, target.length);
        requireUsable();
        try {
            return length == 0 ? 0 : decode(target, offset, length);
        } catch (IOException | RuntimeException e) {
            failure = e;
            throw e;
        }
    }

    @Override
    public void close() {
        if (state != State.CLOSED) {
            state = State.CLOSED;
            decoder.close();
        }
    }

    // A source may report its end after it has failed, which between two members would pass for a clean end.
    private void requireUsable() throws IOException {
        if (failure instanceof IOException checked) {
            throw checked;
        }
        if (failure instanceof RuntimeException unchecked) {
            throw unchecked;
        }
        if (state == State.CLOSED) {
            throw new IOException("The " + input.format().label() + " decoder is closed.");
        }
    }

    private int decode(byte[] target, int offset, int length) throws IOException {
        if (state == State.NEW) {
            input.require(2);
            if (!decoder.begin()) {
                throw input.otherFormat();
            }
            state = State.DECODING;
        }
        while (state == State.DECODING) {
            int count = decoder.decode(target, offset, length);
            if (count > 0) {
                bytesDecoded += count;
                limitExpansion();
                return count;
            }
            if (count < 0 && !decoder.begin()) {
                input.skipPadding();
                state = State.ENDED;
            }
        }
        return -1;
    }

    private void limitExpansion() {
        if ((bytesDecoded - EXPANSION_ALLOWANCE_BYTES) / MAX_EXPANSION_RATIO > input.bytesConsumed()) {
            throw new LimitException("The " + input.format().label() + " stream unpacks to more than "
                    + (EXPANSION_ALLOWANCE_BYTES >> 30) + " GiB plus " + MAX_EXPANSION_RATIO
                    + " times its size. Send the data uncompressed or as gzip.");
        }
    }
}
