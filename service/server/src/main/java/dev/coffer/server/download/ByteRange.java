package dev.coffer.server.download;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;

/** The one range of a file that a request asks for (RFC 9110). */
record ByteRange(long offset, long length) {
    private static final Pattern FORM = Pattern.compile("(?i)bytes= *(\\d{1,18})?-(\\d{1,18})? *");

    /**
     * Empty if the whole file is to be sent: with no range, several, a malformed one, or one of other content. A range
     * of no length cannot be satisfied.
     */
    static Optional<ByteRange> of(HttpHeaders request, String etag, long size) {
        Matcher range = FORM.matcher(requireNonNullElse(request.getFirst(HttpHeaders.RANGE), ""));
        if (!range.matches() || !etag.equals(requireNonNullElse(request.getFirst(HttpHeaders.IF_RANGE), etag))) {
            return Optional.empty();
        }
        Optional<Long> last = Optional.ofNullable(range.group(2)).map(Long::parseLong);
        if (range.group(1) == null) {
            return last.map(suffix -> Math.min(suffix, size)).map(length -> new ByteRange(size - length, length));
        }
        long first = Long.parseLong(range.group(1));
        if (last.orElse(first) < first) {
            return Optional.empty();
        }
        return Optional.of(new ByteRange(first, Math.max(0, Math.min(size, last.orElse(size) + 1) - first)));
    }

    String contentRange(long size) {
        return "bytes " + (length == 0 ? "*" : offset + "-" + (offset + length - 1)) + "/" + size;
    }
}
