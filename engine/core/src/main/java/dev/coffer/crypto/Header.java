package dev.coffer.crypto;

import com.google.protobuf.ByteString;
import dev.coffer.error.DamagedException;
import dev.coffer.error.TooNewException;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** The bytes that start every sealed object, and say how to derive its key. */
public record Header(ObjectKind kind, int keyNumber, ByteString salt) {
    public static final int BYTES = 44;
    static final int MAGIC_BYTES = 8;
    private static final int SALT_BYTES = 32;
    private static final byte VERSION = 1;

    static Header draw(ObjectKind kind, int keyNumber, RandomGenerator random) {
        byte[] salt = new byte[SALT_BYTES];
        random.nextBytes(salt);
        return new Header(kind, keyNumber, ByteString.copyFrom(salt));
    }

    /** Reads the header from an object, or from its start. */
    public static Header parse(ObjectName name, byte[] object) {
        checkMagic(name, object, BYTES);
        int keyNumber = ByteBuffer.wrap(object).getInt(MAGIC_BYTES);
        return new Header(name.kind(), keyNumber, ByteString.copyFrom(object, BYTES - SALT_BYTES, SALT_BYTES));
    }

    static byte[] magic(ObjectKind kind) {
        return new byte[] {'C', 'O', 'F', 'F', 'E', 'R', kind.letter(), VERSION};
    }

    static void checkMagic(ObjectName name, byte[] object, int minLength) {
        int versionAt = MAGIC_BYTES - 1;
        if (object.length < minLength) {
            throw new DamagedException("%s is cut short: it has %d bytes.".formatted(name, object.length));
        }
        if (!Arrays.equals(object, 0, versionAt, magic(name.kind()), 0, versionAt)) {
            throw new DamagedException(name + " does not start as an object of its kind does.");
        }
        if (object[versionAt] != VERSION) {
            throw new TooNewException("%s has format version %d, and this release reads %d. Upgrade Coffer."
                    .formatted(name, Byte.toUnsignedInt(object[versionAt]), VERSION));
        }
    }

    public byte[] bytes() {
        return ByteBuffer.allocate(BYTES)
                .put(magic(kind))
                .putInt(keyNumber)
                .put(salt.toByteArray())
                .array();
    }
}
