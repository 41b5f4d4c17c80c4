package dev.coffer.server.job;

import static java.time.temporal.ChronoUnit.DAYS;
import static java.util.Objects.requireNonNullElse;

import dev.coffer.concurrent.Mutex;
import dev.coffer.records.RecordType;
import dev.coffer.repository.Repository;
import dev.coffer.store.ObjectKind;
import dev.coffer.tree.SafeText;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** When each job's backups failed, and why the last did, as long as none has succeeded since. */
@Component
public final class Failures {
    private static final int MAX_DETAIL_CHARS = 2000;

    /** Two for each of 64 days. */
    private static final int MAX_TIMES = 128;

    private static final RecordType<Slot> TYPE =
            new RecordType<>(ObjectKind.SETTING, "failure", Slot.class, slot -> List.of());

    /**
     * A backup that failed.
     *
     * @param since the first of the failures in a row
     */
    public record Failure(Instant since, Instant at, String detail) {}

    /** One record for each job that ever failed, so that failing leaves no trail of deleted ones. */
    private record Slot(@Nullable Failure failure, List<Instant> times) {
        Slot {
            // Stored records may lack it.
            times = requireNonNullElse(times, List.of());
        }
    }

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

    /** The first and last failure of each recent UTC day. Any zone's day that had a failure has one of these. */
    public List<Instant> times(String jobName) {
        return slots.find(jobName).map(Slot::times).orElse(List.of());
    }

    /** Does nothing for a job that does not exist, nor on a read-only server, where no success could clear it. */
    public void note(String jobName, String detail) {
        jobs.find(jobName).filter(job -> repository.readOnlyReason().isEmpty()).ifPresent(job -> {
            Instant now = clock.instant();
            saving.run(() -> slots.put(
                    jobName,
                    new Slot(
                            new Failure(
                                    last(job).map(Failure::since).orElse(now),
                                    now,
                                    StringUtils.abbreviate(detail, MAX_DETAIL_CHARS)),
                            withTime(times(jobName), now))));
            events.publishEvent(new JobChanged(jobName));
        });
    }

    /** A client's own words, marked as such and on one line. */
    public static String asReported(String failure) {
        return "The client reports: " + SafeText.ofMessage(failure);
    }

    /** Changes what the last failure says, and counts no new one. */
    public void reword(Job job, String detail) {
        saving.run(() -> last(job)
                .ifPresent(last -> slots.put(
                        job.name(), new Slot(new Failure(last.since(), last.at(), detail), times(job.name())))));
        events.publishEvent(new JobChanged(job.name()));
    }

    void noteSuccess(Job job) {
        saving.run(() -> last(job).ifPresent(failure -> slots.put(job.name(), new Slot(null, times(job.name())))));
    }

    void forget(Job job) {
        Slot empty = new Slot(null, List.of());
        saving.run(() -> slots.find(job.name())
                .filter(slot -> !slot.equals(empty))
                .ifPresent(slot -> slots.put(job.name(), empty)));
    }

    @Scheduled(fixedDelay = JobResults.RETRY_SECONDS, timeUnit = TimeUnit.SECONDS)
    void saveWhatIsLeft() {
        slots.saveWhatIsLeft();
    }

    private static List<Instant> withTime(List<Instant> earlier, Instant now) {
        List<Instant> times = new ArrayList<>(earlier);
        List<Instant> today = times.stream()
                .filter(time -> time.truncatedTo(DAYS).equals(now.truncatedTo(DAYS)))
                .toList();
        if (today.size() > 1) {
            times.remove(today.getLast());
        }
        times.add(now);
        return List.copyOf(times.subList(Math.max(0, times.size() - MAX_TIMES), times.size()));
    }
}
