package dev.coffer.server.source.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.error.InvalidInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.util.stream.Collectors;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.NamedResource;
import org.apache.sshd.common.config.keys.FilePasswordProvider;
import org.apache.sshd.common.util.security.SecurityUtils;
import org.jspecify.annotations.Nullable;

/** A user, with a key or a password. */
public final class Login {
    private final String user;
    private final @Nullable KeyPair key;
    private final @Nullable String password;

    private Login(String user, @Nullable KeyPair key, @Nullable String password) {
        this.user = user;
        this.key = key;
        this.password = password;
    }

    /** With a key, the password is its passphrase, and never leaves the server. */
    public static Login of(String user, @Nullable String privateKey, @Nullable String password) {
        if (privateKey != null) {
            return new Login(user, read(privateKey, password), null);
        }
        if (password == null) {
            throw new InvalidInputException(
                    "The field source.privateKey or source.password is missing. After a change of host, port, user or hostKey, give it again.");
        }
        return new Login(user, null, password);
    }

    String user() {
        return user;
    }

    void offerTo(ClientSession session) {
        if (key != null) {
            session.addPublicKeyIdentity(key);
        } else {
            session.addPasswordIdentity(password);
        }
    }

    private static KeyPair read(String text, @Nullable String passphrase) {
        String tidy = text.replace("\uFEFF", "").lines().map(String::strip).collect(Collectors.joining("\n", "", "\n"));
        try {
            Iterable<KeyPair> keys = SecurityUtils.loadKeyPairIdentities(
                    null,
                    NamedResource.ofName("source.privateKey"),
                    new ByteArrayInputStream(tidy.getBytes(UTF_8)),
                    passphrase == null ? FilePasswordProvider.EMPTY : FilePasswordProvider.of(passphrase));
            return keys.iterator().next();
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            // Without the cause, which may quote the key. Text with no key in it gives null or nothing above.
            throw new InvalidInputException(
                    "The field source.privateKey must be the whole text of an Ed25519, ECDSA or RSA key file, with its passphrase, if it has one, in source.password.");
        }
    }
}
