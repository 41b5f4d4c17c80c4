package dev.coffer.server.setup;

import dev.coffer.error.CofferException;
import dev.coffer.repository.Repository;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Keeps a server that does not write from serving yesterday's {@code latest}, or honouring a revoked token. */
@Component
@EnableScheduling
class RepositoryWatch {
    private static final Logger LOG = LoggerFactory.getLogger(RepositoryWatch.class);

    private final Repository repository;

    private final ApplicationEventPublisher events;

    RepositoryWatch(Repository repository, ApplicationEventPublisher events) {
        this.events = events;
        this.repository = repository;
    }

    /** First of all, so that no request or task holds the stop up by waiting for the index. */
    @EventListener(ContextClosedEvent.class)
    @Order(Ordered.HIGHEST_PRECEDENCE)
    void stopIndexing() {
        repository.indexer().stop();
    }

    @Scheduled(initialDelay = 30, fixedDelay = 30, timeUnit = TimeUnit.SECONDS)
    void refresh() {
        try {
            if (repository.refresh()) {
                events.publishEvent(new RepositoryRefreshed());
            }
        } catch (CofferException e) {
            LOG.warn("{}", e.getMessage());
        }
    }
}
