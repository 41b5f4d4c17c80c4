package dev.coffer.encoding;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.HexFormat;
import java.util.regex.Pattern;

/**
 * Writes any bytes as text and reads them back. Valid UTF-8 stands for itself. Every other byte is U+FFFD and two hex
 * digits, and so are the bytes of a real U+FFFD. The result is safe in JSON and still reads as the name that it is.
 */
public final class Spelling {
    private static final char ESCAPE = '\uFFFD';
    private static final Pattern ESCAPED_BYTE = Pattern.compile("\u00EF\u00BF\u00BD([89A-F][0-9A-F])");
    private static final int MAX_QUOTED_CHARS = 200;

    private Spelling() {}

    public static String of(ByteString bytes) {
        String lossy = bytes.toStringUtf8();
        if (lossy.indexOf(ESCAPE) < 0) {
            return lossy;
        }
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer in = bytes.asReadOnlyByteBuffer();
        CharBuffer valid = CharBuffer.allocate(bytes.size());
        StringBuilder text = new StringBuilder();
        while (in.hasRemaining()) {
            decoder.reset().decode(in, valid.clear(), true);
            text.append(valid.flip().toString().replace(String.valueOf(ESCAPE), "\uFFFDEF\uFFFDBF\uFFFDBD"));
            if (in.hasRemaining()) {
                text.append(ESCAPE).append(HexFormat.of().withUpperCase().toHexDigits(in.get()));
            }
        }
        return text.toString();
    }

    public static ByteString toBytes(String spelled) {
        return toBytes(ByteString.copyFromUtf8(spelled));
    }

    /** Undoes the escapes in spelled text that may have raw bytes beside them, as a query may. */
    public static ByteString toBytes(ByteString spelled) {
        // ISO 8859-1 has one character for each byte, which lets a pattern work on bytes.
        String bytes = ESCAPED_BYTE
                .matcher(spelled.toString(ISO_8859_1))
                .replaceAll(match -> Character.toString(Integer.parseInt(match.group(1), 16)));
        return ByteString.copyFrom(bytes, ISO_8859_1);
    }

    /** A user's text for a message or a log: in quotes, on one line, and not too long. */
    public static String quote(String text) {
        boolean cut = text.codePointCount(0, text.length()) > MAX_QUOTED_CHARS;
        String shown = cut ? text.substring(0, text.offsetByCodePoints(0, MAX_QUOTED_CHARS)) + "…" : text;
        return new String(Json.encode(shown), UTF_8);
    }

    public static String quote(ByteString bytes) {
        return quote(of(bytes));
    }
}
