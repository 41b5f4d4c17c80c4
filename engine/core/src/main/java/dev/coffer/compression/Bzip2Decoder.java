package dev.coffer.compression;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;

/** The .bz2 format. */
final class Bzip2Decoder extends LibraryDecoder {
    private static final int HEADER_BYTES = 4;
    private static final int OPENING_BYTES = HEADER_BYTES + 6;

    private static final Pattern HEADER = Pattern.compile("BZh[1-9]");

    /** The header is plain text, so the mark of the first block, or of the end, must follow it. */
    private static final List<String> MARKS = List.of("1AY&SY", "\027rE8P\220");

    /** Five bytes for each of the largest block's. */
    private static final int WINDOW_BYTES = 5 * 900_000;

    Bzip2Decoder(CompressedInput input) {
        super(input);
    }

    /** Also true for an opening that ends early, after the header. */
    static boolean opensStream(ByteBuffer bytes) {
        String opening = ISO_8859_1
                .decode(bytes.slice().limit(Math.min(bytes.remaining(), OPENING_BYTES)))
                .toString();
        return HEADER.matcher(opening).lookingAt()
                && MARKS.stream().anyMatch(mark -> mark.startsWith(opening.substring(HEADER_BYTES)));
    }

    @Override
    boolean findMember() throws IOException {
        return opensStream(input.peek(OPENING_BYTES));
    }

    @Override
    InputStream open(InputStream compressed) throws IOException {
        memory.growTo(WINDOW_BYTES);
        return new BZip2CompressorInputStream(compressed, false);
    }
}
