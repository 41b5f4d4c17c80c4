package dev.coffer.tree;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import dev.coffer.encoding.Spelling;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names for a terminal. A byte that would act, hide or is not UTF-8 is shown as {@code \xHH}, and may be typed so. */
public final class SafeText {
    private static final Pattern UNSAFE = Pattern.compile("\uFFFD([89A-F][0-9A-F])|[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");
    private static final Pattern ESCAPE = Pattern.compile("\\\\x(\\p{XDigit}{2})");
    private static final HexFormat ESCAPES = HexFormat.of().withPrefix("\\x");

    private SafeText() {}

    public static String of(ByteString name) {
        return ofMessage(Spelling.of(name).replace("\\", "\\x5c"));
    }

    public static String ofMessage(String text) {
        return UNSAFE.matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(ESCAPES.formatHex(
                        found.group(1) == null
                                ? found.group().getBytes(UTF_8)
                                : HexFormat.of().parseHex(found.group(1)))));
    }

    public static EntryPath toPath(String typed) {
        return EntryPath.parse(toBytes(typed));
    }

    public static ByteString toBytes(String typed) {
        // ISO 8859-1 has one character for each byte, which lets a pattern work on bytes.
        String bytes = ESCAPE.matcher(new String(typed.getBytes(UTF_8), ISO_8859_1))
                .replaceAll(
                        found -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(found.group(1), 16))));
        return ByteString.copyFrom(bytes, ISO_8859_1);
    }
}
