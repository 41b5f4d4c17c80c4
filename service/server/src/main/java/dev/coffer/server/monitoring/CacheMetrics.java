package dev.coffer.server.monitoring;

import dev.coffer.repository.CacheUse;
import dev.coffer.repository.Repository;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.function.ToDoubleFunction;
import org.springframework.stereotype.Component;

/** How well the local cache spares the store. */
@Component
final class CacheMetrics {
    CacheMetrics(Repository repository, MeterRegistry meters) {
        Gauge.builder("coffer.cache.size", () -> repository.cacheUse().bytes())
                .baseUnit("bytes")
                .description("What the local cache of pages and delta bases holds")
                .register(meters);
        count("hit", CacheUse::hits, repository, meters);
        count("miss", CacheUse::misses, repository, meters);
    }

    private static void count(
            String result, ToDoubleFunction<CacheUse> figure, Repository repository, MeterRegistry meters) {
        FunctionCounter.builder("coffer.cache.reads", repository, open -> figure.applyAsDouble(open.cacheUse()))
                .tag("result", result)
                .description("Blocks that were looked for in the local cache")
                .register(meters);
    }
}
