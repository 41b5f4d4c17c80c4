package dev.coffer.archive;

import dev.coffer.compression.Compression;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A stream whose first bytes were looked at.
 *
 * @param whole the stream, with those bytes still in it
 */
public record Sniffed(InputStream whole, @Nullable Compression compression) {
    public static Sniffed of(InputStream stream) throws IOException {
        byte[] head = stream.readNBytes(TarHeader.BYTES);
        PushbackInputStream whole = new PushbackInputStream(stream, TarHeader.BYTES);
        whole.unread(head);
        return new Sniffed(whole, TarHeader.compressionOf(head).orElse(null));
    }
}
