package dev.coffer.server.setup;

import dev.coffer.encoding.Spelling;
import dev.coffer.error.InvalidInputException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A size as stores state their limits: {@code 4MB} is four million bytes, and {@code 4MiB} a little more. */
public record ByteSize(long bytes) {
    private static final Pattern FORM = Pattern.compile("(?i)(\\d{1,15}(?:\\.\\d{1,9})?) *(?:([KMGTP])(i)?)?B?");

    /** Spring calls this to read a setting. */
    public static ByteSize valueOf(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw new InvalidInputException(Spelling.quote(text) + " is not a size such as 4MB or 32MiB.");
        }
        int power = parts.group(2) == null ? 0 : "KMGTP".indexOf(parts.group(2).toUpperCase(Locale.ROOT)) + 1;
        return new ByteSize(
                (long) (Double.parseDouble(parts.group(1)) * Math.pow(parts.group(3) == null ? 1000 : 1024, power)));
    }
}
