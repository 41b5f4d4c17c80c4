package dev.coffer.remote.cloud;

import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Compares the range that a reply announces with the one that was asked for. */
public final class ContentRange {
    private static final Pattern FORM = Pattern.compile("bytes (\\d{1,18})-(\\d{1,18})/(\\d{1,18})");

    private ContentRange() {}

    /** How many bytes the body must have. Empty if it holds another range. */
    public static OptionalLong length(@Nullable String header, @Nullable Long contentLength, long offset, int asked) {
        if (header == null) {
            return contentLength != null && contentLength <= (offset == 0 ? asked : 0)
                    ? OptionalLong.of(contentLength)
                    : OptionalLong.empty();
        }
        Matcher range = FORM.matcher(header);
        if (!range.matches()) {
            return OptionalLong.empty();
        }
        long end = Math.min(offset + asked, Long.parseLong(range.group(3)));
        return Long.parseLong(range.group(1)) == offset && Long.parseLong(range.group(2)) == end - 1 && end >= offset
                ? OptionalLong.of(end - offset)
                : OptionalLong.empty();
    }
}
