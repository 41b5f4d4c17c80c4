package dev.coffer.server.notification;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.error.InvalidInputException;
import java.security.GeneralSecurityException;
import java.util.Base64;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Signs requests as version 1 of Standard Webhooks has it. */
final class Signer {
    private static final String ALGORITHM = "HmacSHA256";
    private static final String BASE64_PREFIX = "whsec_";
    private static final int LEAST_KEY_BYTES = 16;

    private final byte[] key;

    Signer(String signingKey) {
        key = decode(signingKey);
        if (key.length < LEAST_KEY_BYTES) {
            throw new InvalidInputException(
                    "The field signingKey must have %d bytes or more: as text, or in Base64 after %s."
                            .formatted(LEAST_KEY_BYTES, BASE64_PREFIX));
        }
    }

    String sign(String id, long epochSecond, byte[] body) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(key, ALGORITHM));
            mac.update((id + "." + epochSecond + ".").getBytes(UTF_8));
            return "v1," + Base64.getEncoder().encodeToString(mac.doFinal(body));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static byte[] decode(String text) {
        try {
            return text.startsWith(BASE64_PREFIX)
                    ? Base64.getDecoder().decode(text.substring(BASE64_PREFIX.length()))
                    : text.getBytes(UTF_8);
        } catch (IllegalArgumentException e) {
            return new byte[0];
        }
    }
}
