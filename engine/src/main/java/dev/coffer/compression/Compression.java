package dev.coffer.compression;

import dev.coffer.error.IncompleteInputException;
import dev.coffer.error.LimitException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** A compressed stream format. */
public enum Compression {
    GZIP,
    ZSTD;

    /** How many of a stream's first bytes tell the formats apart. */
    public static final int SNIFF_BYTES = 16;

    /** What {@code zstd --long} and {@code --ultra -22} use. A decoder may hold this much native memory. */
    public static final int MAX_ZSTD_WINDOW_BYTES = 128 << 20;

    /** Decoded bytes allowed for each byte read. gzip cannot pass 1,032; zstd reaches about 32,000 on zeros. */
    public static final int MAX_EXPANSION_RATIO = 10_000;

    /** Decoded bytes allowed on top of the ratio, since the empty part of a disk image looks just like a bomb. */
    public static final long EXPANSION_ALLOWANCE_BYTES = 8L << 30;

    /** Tells the format from the first bytes of {@code in}, which stay unread. Replaces the stream's mark. */
    public static Optional<Compression> sniff(BufferedInputStream in) throws IOException {
        byte[] head = new byte[SNIFF_BYTES];
        int length = 0;
        in.mark(SNIFF_BYTES);
        // Byte by byte, because the bulk read asks its source what is available.
        for (int next; length < SNIFF_BYTES && (next = in.read()) >= 0; length++) {
            head[length] = (byte) next;
        }
        in.reset();
        return sniff(Arrays.copyOf(head, length));
    }

    /** Tells the format from a stream's first {@link #SNIFF_BYTES} bytes, or from all of a shorter one. */
    public static Optional<Compression> sniff(byte[] head) {
        return Arrays.stream(values()).filter(format -> format.opens(head)).findFirst();
    }

    /**
     * Decodes every member or frame of {@code in}. The result reports its end only after {@code in} has ended, with
     * nothing but zeros after the last member. It is for one thread, and holds no monitor while it blocks.
     *
     * <p>Reading throws {@link IncompleteInputException} for input that is cut, damaged or followed by other bytes,
     * and {@link LimitException} past a limit above. A failure of {@code in} passes through as itself. After a
     * failure, every read fails. Closing frees native memory and leaves {@code in} open.
     */
    public InputStream decode(InputStream in) throws IOException {
        CompressedInput input = new CompressedInput(in, this);
        return new DecodingStream(
                input,
                switch (this) {
                    case GZIP -> new GzipDecoder(input);
                    case ZSTD -> new ZstdDecoder(input);
                });
    }

    /** The name that users know, as in {@code Content-Encoding}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    private boolean opens(byte[] head) {
        return switch (this) {
            case GZIP -> GzipDecoder.opensMember(ByteBuffer.wrap(head));
            case ZSTD -> ZstdDecoder.opensStream(ByteBuffer.wrap(head));
        };
    }
}
