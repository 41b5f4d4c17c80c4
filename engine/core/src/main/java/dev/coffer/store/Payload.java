package dev.coffer.store;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of an object. They can be read more than once, so a retry sends the same ones.
 *
 * @param urgent whether it is a step towards freeing space, and may use the room that a store keeps for that
 * @param bulk null but in a pack of data
 */
public record Payload(
        long size, Source source, boolean urgent, @Nullable Bulk bulk) {
    /** Opens the bytes from their start. */
    public interface Source {
        InputStream open() throws IOException;
    }

    /** The range that holds the content of files. Listing, browsing and indexing never read it. */
    public record Bulk(int from, int to) {}

    public Payload(long size, Source source, boolean urgent) {
        this(size, source, urgent, null);
    }

    public static Payload of(byte[] bytes) {
        return new Payload(bytes.length, () -> new ByteArrayInputStream(bytes), false);
    }
}
