package dev.coffer.server.setup;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The operator's settings, from the environment or {@code coffer.yaml}. Secrets are in {@link Secrets}. */
@ConfigurationProperties(prefix = "coffer", ignoreUnknownFields = false)
public record Settings(
        @DefaultValue("./coffer-data") String home,
        @DefaultValue("127.0.0.1:8200") String listen,
        boolean readOnly,
        @Nullable String passphraseFile,
        @Nullable String adminTokenFile,
        @DefaultValue StoreSettings store) {
    /** Where the repository lies. */
    public record StoreSettings(
            @Nullable String url, @DefaultValue("32MiB") ByteSize maxObjectSize) {}

    public Path inHome(String name) {
        return Path.of(home).toAbsolutePath().normalize().resolve(name);
    }
}
