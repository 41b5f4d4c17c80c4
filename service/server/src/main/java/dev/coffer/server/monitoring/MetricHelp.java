package dev.coffer.server.monitoring;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.config.MeterFilter;
import org.springframework.stereotype.Component;

/** Gives a help text to the metrics that libraries leave without one, which promtool does not accept. */
@Component
final class MetricHelp implements MeterFilter {
    @Override
    public Meter.Id map(Meter.Id id) {
        return id.getDescription() != null
                ? id
                : new Meter.Id(
                        id.getName(),
                        Tags.of(id.getTags()),
                        id.getBaseUnit(),
                        "Spring's " + id.getName(),
                        id.getType());
    }
}
