package dev.coffer.server.upload;

import dev.coffer.compression.Compression;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.InvalidInputException;
import dev.coffer.server.http.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;

/** How a body travels: what is to be undone, and what shows that all of it came. */
record Transport(
        boolean hasLength,
        @Nullable Compression encoding,
        @Nullable ContentDigest digest) {
    private static final Pattern RANGE_FROM_START = Pattern.compile("bytes 0-(\\d{1,18})/(\\d{1,18})");

    /** Reads a body to its end. */
    interface Reader<T> {
        T read(InputStream content) throws IOException;
    }

    static Transport of(HttpHeaders headers) {
        checkNotPartial(headers);
        List<String> digests = headers.getOrEmpty("Content-Digest");
        return new Transport(
                headers.getContentLength() >= 0,
                encoding(headers),
                digests.isEmpty() ? null : ContentDigest.parse(String.join(",", digests)));
    }

    /** Returns only if the body passed its checks. */
    <T> T read(InputStream body, Reader<T> reader) throws IOException {
        if (digest == null) {
            return decode(body, reader);
        }
        MessageDigest received = digest.start();
        T result = decode(new DigestInputStream(body, received), reader);
        digest.check(received);
        return result;
    }

    List<String> evidence() {
        return Stream.of(
                        hasLength ? "length" : "",
                        digest != null ? "digest" : "",
                        encoding != null ? "compression" : "")
                .filter(word -> !word.isEmpty())
                .toList();
    }

    private <T> T decode(InputStream body, Reader<T> reader) throws IOException {
        if (encoding == null) {
            return reader.read(body);
        }
        try (InputStream decoded = encoding.decode(body)) {
            return reader.read(decoded);
        }
    }

    private static @Nullable Compression encoding(HttpHeaders headers) {
        String encoding = String.join(",", headers.getOrEmpty(HttpHeaders.CONTENT_ENCODING));
        return switch (encoding.toLowerCase(Locale.ROOT)) {
            case "", "identity" -> null;
            case "gzip", "x-gzip" -> Compression.GZIP;
            case "zstd" -> Compression.ZSTD;
            default ->
                throw new Refusal(
                        HttpStatus.UNSUPPORTED_MEDIA_TYPE,
                        "unsupported-encoding",
                        "Content-Encoding is %s, and must be gzip or zstd. Leave it out to store the body as it is."
                                .formatted(Spelling.quote(encoding)));
        };
    }

    /** {@code curl -C -} sends a Content-Range for the whole file, and {@code -C 100} one for its rest. */
    private static void checkNotPartial(HttpHeaders headers) {
        String range = headers.getFirst(HttpHeaders.CONTENT_RANGE);
        if (range == null) {
            return;
        }
        Matcher parts = RANGE_FROM_START.matcher(range);
        long length = headers.getContentLength();
        if (!parts.matches()
                || Long.parseLong(parts.group(1)) != length - 1
                || Long.parseLong(parts.group(2)) != length) {
            throw new InvalidInputException(
                    "Content-Range says that the body is only a part of the file. Send all of it, without curl's -C.");
        }
    }
}
