package dev.coffer.remote;

import dev.coffer.store.Payload;
import java.io.IOException;
import java.io.InputStream;

/** An object's bytes on their way out. Reading them is what counts as progress, and as traffic. */
public final class Upload implements Payload.Source {
    private final Payload original;
    private final Traffic traffic;
    private final Attempt attempt;

    Upload(Payload original, Traffic traffic, Attempt attempt) {
        this.original = original;
        this.traffic = traffic;
        this.attempt = attempt;
    }

    /** Opens a payload for a pass that sends nothing, such as that for a checksum. */
    public static InputStream unsent(Payload payload) throws IOException {
        return payload.source() instanceof Upload upload
                ? upload.stream(false)
                : payload.source().open();
    }

    @Override
    public InputStream open() throws IOException {
        return stream(true);
    }

    Payload payload() {
        return new Payload(original.size(), this, original.urgent(), original.bulk());
    }

    private InputStream stream(boolean sent) throws IOException {
        InputStream in = attempt.excuse(original.source()::open);
        return new InputStream() {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                return attempt.excuse(
                        () -> sent ? traffic.send(in, bytes, offset, length) : in.read(bytes, offset, length));
            }

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }

            @Override
            public void close() throws IOException {
                in.close();
            }
        };
    }
}
