package dev.coffer.server.monitoring;

import dev.coffer.error.StorageException;
import dev.coffer.repository.Repository;
import dev.coffer.store.Store;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.stereotype.Component;

/** The server is up while its repository is in reach. What is wrong short of that is in gauges. */
@Component
final class RepositoryHealth implements HealthIndicator {
    private final Store store;

    RepositoryHealth(Store store, Repository repository, MeterRegistry meters) {
        this.store = store;
        Gauge.builder("coffer.read.only", () -> repository.readOnlyReason().isPresent() ? 1 : 0)
                .description("1 if this server may not write")
                .register(meters);
        Gauge.builder("coffer.damage.findings", repository::knownDamage)
                .description("Objects and blocks that were found lost or unreadable; the log names them")
                .register(meters);
    }

    @Override
    public Health health() {
        try {
            return (Repository.existsIn(store) ? Health.up() : Health.down()).build();
        } catch (StorageException e) {
            return Health.down(e).build();
        }
    }
}
