package dev.coffer.server.recover;

import dev.coffer.error.SetupException;
import dev.coffer.server.setup.StartFailure;
import dev.coffer.server.setup.StoreSettings;
import dev.coffer.server.setup.StoreUrls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.PropertySourcesPlaceholdersResolver;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.MutablePropertySources;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.io.FileSystemResource;
import org.yaml.snakeyaml.error.YAMLException;

/** Reads the store's settings as {@code serve} does, without starting Spring. */
final class StoreLookup {
    private StoreLookup() {}

    /** The settings in {@code coffer.yaml} go with a given address only on the host or bucket that they are for. */
    static StoreSettings find(Path home, @Nullable String given) throws IOException {
        try {
            MutablePropertySources sources = new MutablePropertySources();
            if (given == null || StoreUrls.isRemote(given)) {
                sources = new StandardEnvironment().getPropertySources();
                Path file = home.resolve("coffer.yaml");
                if (Files.exists(file)) {
                    for (var document : new YamlPropertySourceLoader().load("yaml", new FileSystemResource(file))) {
                        if (given == null
                                || host(given).equals(host(String.valueOf(document.getProperty("coffer.store.url"))))) {
                            sources.addAfter(StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME, document);
                        }
                    }
                }
            }
            if (given != null) {
                sources.addFirst(new MapPropertySource("--store", Map.of("coffer.store.url", given)));
            }
            return new Binder(
                            ConfigurationPropertySources.from(sources),
                            new PropertySourcesPlaceholdersResolver(sources))
                    .bindOrCreate("coffer.store", StoreSettings.class)
                    .orIn(home.resolve("repository"));
        } catch (BindException | YAMLException e) {
            throw new SetupException(StartFailure.describe(e), e);
        }
    }

    private static String host(String url) {
        return url.replaceFirst("(?s)(://[^/]*).*", "$1");
    }
}
