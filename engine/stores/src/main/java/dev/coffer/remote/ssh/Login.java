package dev.coffer.remote.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.util.Optional;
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

    public static Login withPassword(String user, String password) {
        return new Login(user, null, password);
    }

    /** Empty unless the text is a whole key file that the passphrase, if it needs one, opens. */
    public static Optional<Login> withKey(String user, String text, @Nullable String passphrase) {
        return read(text, passphrase).map(key -> new Login(user, key, null));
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

    private static Optional<KeyPair> read(String text, @Nullable String passphrase) {
        String tidy = text.replace("\uFEFF", "").lines().map(String::strip).collect(Collectors.joining("\n", "", "\n"));
        try {
            Iterable<KeyPair> keys = SecurityUtils.loadKeyPairIdentities(
                    null,
                    NamedResource.ofName("key"),
                    new ByteArrayInputStream(tidy.getBytes(UTF_8)),
                    passphrase == null ? FilePasswordProvider.EMPTY : FilePasswordProvider.of(passphrase));
            return Optional.of(keys.iterator().next());
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            // Without the cause, which may quote the key. Text with no key in it gives null or nothing above.
            return Optional.empty();
        }
    }
}
