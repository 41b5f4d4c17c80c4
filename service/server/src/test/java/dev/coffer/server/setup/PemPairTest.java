package dev.coffer.server.setup;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PemPairTest {
    @Test
    void eachFaultNamesItsSetting(@TempDir Path folder) throws IOException {
        String text = Files.writeString(folder.resolve("text"), "not PEM").toString();

        assertThatThrownBy(() -> load(text, null)).hasMessageContaining("COFFER_TLS_KEY is not set");
        assertThatThrownBy(() -> load(text, text + ".gone"))
                .hasMessageContainingAll("COFFER_TLS_KEY", "cannot be read");
        assertThatThrownBy(() -> load(text, text)).hasMessageContaining("COFFER_TLS_CERTIFICATE holds no certificate");
        assertThatThrownBy(() -> load(text, "-----BEGIN PRIVATE KEY-----\nsecret"))
                .hasMessageContaining("must be the path")
                .hasMessageNotContaining("secret");
    }

    private static void load(String certificate, @Nullable String key) {
        PemPair.read(new Settings.Tls(certificate, key)).toBundle();
    }
}
