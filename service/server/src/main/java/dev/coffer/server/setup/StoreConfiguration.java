package dev.coffer.server.setup;

import dev.coffer.parity.ParityStore;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class StoreConfiguration {
    @Bean
    StackedStore primaryStore(Settings settings, MeterRegistry meters) {
        return new StackedStore(settings.store(), StoreSettings.PRIMARY, "primary", meters);
    }

    @Bean
    ParityStore store(StackedStore primary) {
        return primary.store();
    }
}
