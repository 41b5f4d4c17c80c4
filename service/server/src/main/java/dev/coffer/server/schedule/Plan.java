package dev.coffer.server.schedule;

import dev.coffer.server.job.Cron;
import dev.coffer.server.job.JobSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** When the tasks of a series should run. */
record Plan(Cron cron, boolean catchUp, int retries, Duration backoff) {
    /** How late a run may start without counting as missed. */
    private static final Duration ON_TIME = Duration.ofMinutes(5);

    static Plan of(Cron cron, JobSettings settings) {
        return new Plan(cron, settings.catchUp(), settings.retries(), settings.backoff());
    }

    /** Whether a run that has fallen due is still wanted. */
    boolean wantsRunAt(Instant now) {
        return catchUp || !cron.next(now.minus(ON_TIME)).isAfter(now);
    }

    /** Empty if the retries are used up. */
    Optional<Instant> retryAt(Instant failedAt, int retriesUsed) {
        return retriesUsed < retries
                ? Optional.of(failedAt.plus(backoff.multipliedBy(1L << retriesUsed)))
                : Optional.empty();
    }
}
