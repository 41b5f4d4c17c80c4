package dev.coffer.crypto;

import com.google.protobuf.ByteString;
import dev.coffer.error.DamagedException;
import org.bouncycastle.math.ec.rfc7748.X25519;

/** One side of an X25519 key agreement. */
final class Exchange {
    private final byte[] privateKey;

    Exchange(byte[] privateKey) {
        this.privateKey = privateKey;
    }

    ByteString publicKey() {
        byte[] publicKey = new byte[X25519.POINT_SIZE];
        X25519.generatePublicKey(privateKey, 0, publicKey, 0);
        return ByteString.copyFrom(publicKey);
    }

    /** Hides a key from all but the two sides, or brings it back. A salt serves one key only. */
    byte[] mask(byte[] key, ByteString otherSide, ByteString salt) {
        byte[] shared = new byte[X25519.POINT_SIZE];
        if (!X25519.calculateAgreement(privateKey, 0, otherSide.toByteArray(), 0, shared, 0)) {
            throw new DamagedException("A key file has a public key that is not valid.");
        }
        byte[] masked = Hkdf.derive(shared, salt.toByteArray(), "coffer slot", key.length);
        for (int i = 0; i < key.length; i++) {
            masked[i] ^= key[i];
        }
        return masked;
    }
}
