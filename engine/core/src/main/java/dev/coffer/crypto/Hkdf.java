package dev.coffer.crypto;

import static java.nio.charset.StandardCharsets.US_ASCII;

import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.generators.HKDFBytesGenerator;
import org.bouncycastle.crypto.params.HKDFParameters;

final class Hkdf {
    static final int KEY_BYTES = 32;

    private Hkdf() {}

    static byte[] derive(byte[] secret, byte[] salt, String purpose, int length) {
        HKDFBytesGenerator generator = new HKDFBytesGenerator(new SHA256Digest());
        generator.init(new HKDFParameters(secret, salt, purpose.getBytes(US_ASCII)));
        byte[] derived = new byte[length];
        generator.generateBytes(derived, 0, length);
        return derived;
    }

    static byte[] derive(byte[] secret, String purpose, int length) {
        return derive(secret, new byte[0], purpose, length);
    }
}
