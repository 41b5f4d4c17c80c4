package dev.coffer.server.job;

import dev.coffer.concurrent.Mutex;
import dev.coffer.records.RecordType;
import dev.coffer.repository.Repository;
import dev.coffer.store.ObjectKind;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Each job's last backup that failed, as long as none has succeeded since. A success leaves its own record. */
@Component
public final class Failures {
    private static final int MAX_DETAIL_CHARS = 2000;
    private static final RecordType<Slot> TYPE =
            new RecordType<>(ObjectKind.SETTING, "failure", Slot.class, slot -> List.of());

    /**
     * A backup that failed.
     *
     * @param since the first of the failures in a row
     */
    public record Failure(Instant since, Instant at, String detail) {}

    /** One record for each job that ever failed, so that failing leaves no trail of deleted ones. */
    private record Slot(@Nullable Failure failure) {}

    private final Repository repository;
    private final Jobs jobs;
    private final JobResults<Slot> slots;
    private final ApplicationEventPublisher events;
    private final InstantSource clock;
    private final Mutex saving = new Mutex();

    Failures(Repository repository, Jobs jobs, ApplicationEventPublisher events, InstantSource clock) {
        this.repository = repository;
        this.jobs = jobs;
        this.slots = new JobResults<>(repository, TYPE, "coffer failure ids");
        this.events = events;
        this.clock = clock;
    }

    public Optional<Failure> last(Job job) {
        return slots.find(job.name()).map(Slot::failure);
    }

    /** Does nothing for a job that does not exist, nor on a read-only server, where no success could clear it. */
    public void note(String jobName, String detail) {
        jobs.find(jobName).filter(job -> repository.readOnlyReason().isEmpty()).ifPresent(job -> {
            Instant now = clock.instant();
            saving.run(() -> slots.put(
                    jobName,
                    new Slot(new Failure(
                            last(job).map(Failure::since).orElse(now),
                            now,
                            StringUtils.abbreviate(detail, MAX_DETAIL_CHARS)))));
            events.publishEvent(new JobChanged(jobName));
        });
    }

    void forget(Job job) {
        saving.run(() -> last(job).ifPresent(failure -> slots.put(job.name(), new Slot(null))));
    }

    @Scheduled(fixedDelay = JobResults.RETRY_SECONDS, timeUnit = TimeUnit.SECONDS)
    void saveWhatIsLeft() {
        slots.saveWhatIsLeft();
    }
}
