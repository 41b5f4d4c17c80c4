package dev.coffer.server.monitoring;

import dev.coffer.repository.Repository;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.stereotype.Component;

/** The server is up while its repository is in reach. What is wrong short of that is in gauges. */
@Component
final class RepositoryHealth implements HealthIndicator {
    private final StoreReach reach;

    RepositoryHealth(StoreReach reach, Repository repository, MeterRegistry meters) {
        this.reach = reach;
        Gauge.builder("coffer.read.only", () -> repository.readOnlyReason().isPresent() ? 1 : 0)
                .description("1 if this server may not write")
                .register(meters);
        Gauge.builder("coffer.damage.findings", repository::knownDamage)
                .description("Objects and blocks that were found lost or unreadable; the log names them")
                .register(meters);
    }

    @Override
    public Health health() {
        return (reach.fault().isEmpty() ? Health.up() : Health.down()).build();
    }
}
