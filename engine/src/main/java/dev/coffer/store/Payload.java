package dev.coffer.store;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * The bytes of an object. They can be read more than once, so a retry sends the same ones.
 *
 * @param urgent whether it is a step towards freeing space, and may use the room that a store keeps for that
 */
public record Payload(long size, Source source, boolean urgent) {
    /** Opens the bytes from their start. */
    public interface Source {
        InputStream open() throws IOException;
    }

    public static Payload of(byte[] bytes) {
        return new Payload(bytes.length, () -> new ByteArrayInputStream(bytes), false);
    }
}
