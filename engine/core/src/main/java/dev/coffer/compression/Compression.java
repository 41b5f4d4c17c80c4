package dev.coffer.compression;

import dev.coffer.error.IncompleteInputException;
import dev.coffer.error.LimitException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** A compressed stream format. */
public enum Compression {
    GZIP,
    ZSTD,
    XZ,
    BZIP2;

    /** How many of a stream's first bytes tell the formats apart. */
    public static final int SNIFF_BYTES = 16;

    /** What {@code zstd --long} and {@code --ultra -22} use. A decoder may hold this much native memory. */
    public static final int MAX_ZSTD_WINDOW_BYTES = 128 << 20;

    /** What {@code xz -9} uses. A decoder may hold this much of the heap. */
    public static final int MAX_XZ_WINDOW_BYTES = 64 << 20;

    /** Decoded bytes allowed for each byte read. On zeros gzip reaches 1,032, xz 7,000, and zstd and bzip2 more. */
    public static final int MAX_EXPANSION_RATIO = 10_000;

    /** Decoded bytes allowed on top of the ratio, since the empty part of a disk image looks just like a bomb. */
    public static final long EXPANSION_ALLOWANCE_BYTES = 8L << 30;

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
                    case XZ -> new XzDecoder(input);
                    case BZIP2 -> new Bzip2Decoder(input);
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
            case XZ -> XzDecoder.opensStream(ByteBuffer.wrap(head));
            case BZIP2 -> Bzip2Decoder.opensStream(ByteBuffer.wrap(head));
        };
    }
}
