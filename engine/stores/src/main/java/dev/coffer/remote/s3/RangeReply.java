package dev.coffer.remote.s3;

import dev.coffer.error.StorageException;
import java.io.EOFException;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/** Takes the bytes from a reply only if they are the ones that were asked for. Others would pass for damage. */
final class RangeReply {
    private static final Pattern CONTENT_RANGE = Pattern.compile("bytes (\\d{1,18})-(\\d{1,18})/(\\d{1,18})");

    private RangeReply() {}

    static byte[] read(ResponseInputStream<GetObjectResponse> reply, long offset, int maxLength, String location)
            throws IOException {
        try (reply) {
            long length = length(reply.response(), offset, maxLength);
            if (length < 0) {
                reply.abort();
                throw new StorageException(location
                        + " did not answer with the range of bytes that was asked for. It, or a proxy before it, must"
                        + " honour the Range header.");
            }
            byte[] bytes = new byte[(int) length];
            int read = reply.readNBytes(bytes, 0, bytes.length);
            if (read < length) {
                throw new EOFException("the reply ended after " + read + " of " + length + " bytes");
            }
            return bytes;
        }
    }

    /** Negative if the reply holds another range. */
    private static long length(GetObjectResponse response, long offset, int maxLength) {
        if (response.contentRange() == null) {
            Long whole = response.contentLength();
            return whole != null && (whole == 0 || (offset == 0 && whole <= maxLength)) ? whole : -1;
        }
        Matcher range = CONTENT_RANGE.matcher(response.contentRange());
        if (!range.matches()) {
            return -1;
        }
        long end = Math.min(offset + maxLength, Long.parseLong(range.group(3)));
        return Long.parseLong(range.group(1)) == offset && Long.parseLong(range.group(2)) == end - 1
                ? end - offset
                : -1;
    }
}
