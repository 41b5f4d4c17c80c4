package dev.coffer.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.encoding.RandomId;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** HMAC-SHA256 under one key. Safe for many threads. */
public final class KeyedHash {
    public static final int BYTES = 32;
    private static final String ALGORITHM = "HmacSHA256";

    private final Mac prototype;

    KeyedHash(byte[] key) {
        try {
            prototype = Mac.getInstance(ALGORITHM);
            prototype.init(new SecretKeySpec(key, ALGORITHM));
            // Takes the key in once, for all the clones.
            prototype.update(new byte[0]);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The hash of the parts, joined. */
    public byte[] of(byte[]... parts) {
        try {
            Mac mac = (Mac) prototype.clone();
            for (byte[] part : parts) {
                mac.update(part);
            }
            return mac.doFinal();
        } catch (CloneNotSupportedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The id of the one record that belongs to a name, which it does not give away. */
    public RandomId idOf(String name) {
        return RandomId.read(ByteBuffer.wrap(of(name.getBytes(UTF_8))));
    }
}
