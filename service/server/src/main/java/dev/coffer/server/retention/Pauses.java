package dev.coffer.server.retention;

import dev.coffer.server.job.Jobs;
import java.time.Instant;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Tells others that delete by age when they must not. */
@Component
public final class Pauses {
    private final ClockWatch clock;
    private final JobWatch watch;
    private final Jobs jobs;

    Pauses(ClockWatch clock, JobWatch watch, Jobs jobs) {
        this.clock = clock;
        this.watch = watch;
        this.jobs = jobs;
    }

    /** Empty after the clock has jumped. */
    public Optional<Instant> reliableTime() {
        return Optional.of(clock.look())
                .filter(sighting -> sighting.pause() == null)
                .map(ClockWatch.Sighting::time);
    }

    public boolean isPaused(String job) {
        return jobs.find(job).flatMap(watch::glance).isPresent();
    }
}
