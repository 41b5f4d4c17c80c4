package dev.coffer.remote.s3;

import dev.coffer.error.StorageException;
import dev.coffer.remote.cloud.ContentRange;
import java.io.EOFException;
import java.io.IOException;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/** Takes the bytes from a reply only if they are the ones that were asked for. Others would pass for damage. */
final class RangeReply {
    private RangeReply() {}

    static byte[] read(ResponseInputStream<GetObjectResponse> reply, long offset, int maxLength, String location)
            throws IOException {
        try (reply) {
            GetObjectResponse head = reply.response();
            long length = ContentRange.length(head.contentRange(), head.contentLength(), offset, maxLength)
                    .orElse(-1);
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
}
