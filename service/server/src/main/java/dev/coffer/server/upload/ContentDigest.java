package dev.coffer.server.upload;

import com.google.protobuf.ByteString;
import dev.coffer.error.IncompleteInputException;
import dev.coffer.error.InvalidInputException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a request's Content-Digest header (RFC 9530) says its body hashes to. */
record ContentDigest(String algorithm, ByteString expected) {
    private static final Pattern MEMBER =
            Pattern.compile("(?i)(?:^|,)\\s*(sha-256|sha-512)=:([A-Za-z0-9+/]+={0,2}):\\s*(?=[,;]|$)");

    /** A header that cannot be checked is refused: the sender counts on the check. */
    static ContentDigest parse(String header) {
        Matcher member = MEMBER.matcher(header);
        if (member.find() && member.group(2).length() % 4 == 0) {
            ContentDigest digest = new ContentDigest(
                    member.group(1).toUpperCase(Locale.ROOT),
                    ByteString.copyFrom(Base64.getDecoder().decode(member.group(2))));
            if (digest.expected.size() == digest.start().getDigestLength()) {
                return digest;
            }
        }
        throw new InvalidInputException(
                "Content-Digest must be sha-256=:BASE64: or sha-512=:BASE64:, with the colons, and in Base64, not hex. "
                        + "`openssl dgst -sha256 -binary FILE | base64` prints the value.");
    }

    MessageDigest start() {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    void check(MessageDigest received) {
        if (!expected.equals(ByteString.copyFrom(received.digest()))) {
            throw new IncompleteInputException(
                    "The body does not match its Content-Digest, so it was cut or changed on the way. Send it again.");
        }
    }
}
