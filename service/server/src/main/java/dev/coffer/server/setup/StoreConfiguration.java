package dev.coffer.server.setup;

import dev.coffer.parity.ParityStore;
import dev.coffer.remote.Phase;
import dev.coffer.server.monitoring.StoreReach;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.boot.web.server.context.WebServerInitializedEvent;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;

@Configuration(proxyBeanMethods = false)
class StoreConfiguration {
    @Bean
    StackedStore primaryStore(Settings settings, MeterRegistry meters) {
        new RemoteSettings(settings.store(), StoreSettings.PRIMARY).refuseFreezing();
        StackedStore primary = new StackedStore(settings.store(), StoreSettings.PRIMARY, "primary", meters);
        primary.enter(Phase.STARTING);
        return primary;
    }

    @Bean
    ParityStore store(StackedStore primary) {
        return primary.store();
    }

    @Bean
    StoreReach storeReach(StackedStore primary) {
        return primary.reach();
    }

    /** Before other listeners, so that none of them waits out an outage. */
    @EventListener
    @Order(Ordered.HIGHEST_PRECEDENCE)
    void stopRetrying(ContextClosedEvent event) {
        event.getApplicationContext()
                .getBean("primaryStore", StackedStore.class)
                .enter(Phase.STOPPING);
    }

    @EventListener
    void bePatient(WebServerInitializedEvent event) {
        event.getApplicationContext()
                .getBean("primaryStore", StackedStore.class)
                .enter(Phase.RUNNING);
    }
}
