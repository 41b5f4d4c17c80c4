package dev.coffer.remote.folders;

import dev.coffer.error.StorageException;
import dev.coffer.remote.Remote;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.OptionalLong;

/**
 * Exactly the bytes that a payload promises. Its failures are unchecked, and so are never taken for the network's.
 */
public final class PayloadInput extends InputStream {
    private static final int COMPARED_BYTES = 4 << 20;

    private final ObjectName name;
    private final long size;
    private final InputStream source;
    private volatile long position;

    public PayloadInput(ObjectName name, Payload payload) {
        this.name = name;
        this.size = payload.size();
        try {
            this.source = payload.source().open();
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    /** Whether a store has these very bytes. To replace them where that is not atomic could only do harm. */
    public static boolean isHeldBy(Remote remote, ObjectName name, Payload payload) {
        if (!remote.size(name).equals(OptionalLong.of(payload.size()))) {
            return false;
        }
        try (PayloadInput input = new PayloadInput(name, payload)) {
            for (long offset = 0; offset < payload.size(); offset += COMPARED_BYTES) {
                if (!Arrays.equals(input.readNBytes(COMPARED_BYTES), remote.read(name, offset, COMPARED_BYTES))) {
                    return false;
                }
            }
            return true;
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    public long position() {
        return position;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
        try {
            int count = source.read(bytes, offset, length);
            long reached = position + Math.max(0, count);
            if (count < 0 ? reached != size : reached > size) {
                throw new IOException("got " + reached + " of " + size + " bytes");
            }
            position = reached;
            return count;
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    @Override
    public void close() {
        try {
            source.close();
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    private static StorageException unreadable(ObjectName name, IOException cause) {
        return new StorageException(
                "Could not read what was to be stored as %s: %s.".formatted(name, cause.getMessage()), cause);
    }
}
