package dev.coffer.remote.cloud;

import dev.coffer.error.StorageException;
import dev.coffer.error.UnavailableException;
import dev.coffer.remote.RemoteOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Takes the body of a reply only if it is the range that was asked for. Other bytes would pass for damage. */
public final class RangeBody extends OutputStream {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final long offset;
    private final int maxLength;
    private final Pulse pulse;
    private final RemoteOptions options;

    public RangeBody(long offset, int maxLength, Pulse pulse, RemoteOptions options) {
        this.offset = offset;
        this.maxLength = maxLength;
        this.pulse = pulse;
        this.options = options;
    }

    /** HTTP has no empty range, and reading nothing must still tell whether the object is there. */
    public int askedLength() {
        return Math.max(maxLength, 1);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] part, int from, int length) throws IOException {
        pulse.beat();
        if (length > askedLength() - bytes.size()) {
            // Azure's SDK passes on no other kind.
            throw new IOException(otherRange());
        }
        bytes.write(part, from, length);
    }

    public byte[] finish(@Nullable String contentRange, @Nullable Long contentLength) {
        long promised = ContentRange.length(contentRange, contentLength, offset, askedLength())
                .orElseThrow(this::otherRange);
        if (bytes.size() != promised) {
            throw new UnavailableException(
                    "%s sent %d bytes instead of %d.".formatted(options.url(), bytes.size(), promised), null);
        }
        return maxLength == 0 ? new byte[0] : bytes.toByteArray();
    }

    private StorageException otherRange() {
        return new StorageException(options.url()
                + " did not send the range of bytes that was asked for. A proxy before it must pass range headers on.");
    }
}
