package dev.coffer.server.setup;

import dev.coffer.error.SetupException;
import dev.coffer.parity.ParityStore;
import dev.coffer.server.monitoring.MeteredStore;
import dev.coffer.store.DirectoryStore;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class StoreConfiguration {
    @Bean
    ParityStore store(Settings settings, MeterRegistry meters) {
        String url = settings.store().url();
        if (url != null && (url.isBlank() || url.contains("://"))) {
            throw new SetupException(
                    "COFFER_STORE_URL must be the path of a folder. This release has no other kind of store.");
        }
        return ParityStore.over(
                new MeteredStore(new DirectoryStore(settings.storeFolder()), meters),
                settings.store().parity());
    }
}
