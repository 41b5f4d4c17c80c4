package dev.coffer.server.job;

import dev.coffer.concurrent.Mutex;
import dev.coffer.crypto.KeyedHash;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.CofferException;
import dev.coffer.records.RecordType;
import dev.coffer.records.Records;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.store.ObjectKind;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Each job's last backup that failed, as long as none has succeeded since. A success leaves its own record. */
@Component
public final class Failures {
    private static final Logger LOG = LoggerFactory.getLogger(Failures.class);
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
    private final Records records;
    private final Jobs jobs;
    private final KeyedHash ids;
    private final ApplicationEventPublisher events;
    private final InstantSource clock;
    private final Mutex saving = new Mutex();
    /** A full disk is a likely cause of a failure, and must not hide it. */
    private final Map<RandomId, Slot> unsaved = new ConcurrentHashMap<>();

    Failures(Repository repository, Jobs jobs, ApplicationEventPublisher events, InstantSource clock) {
        this.repository = repository;
        this.records = repository.records();
        this.jobs = jobs;
        this.ids = repository.hashFor("coffer failure ids");
        this.events = events;
        this.clock = clock;
    }

    public Optional<Failure> last(Job job) {
        return Optional.ofNullable(unsaved.get(job.id()))
                .or(() -> records.find(TYPE, idOf(job)).map(Stored::value))
                .map(Slot::failure);
    }

    /** Does nothing for a job that does not exist, nor on a read-only server, where no success could clear it. */
    public void note(String jobName, String detail) {
        jobs.find(jobName).filter(job -> repository.readOnlyReason().isEmpty()).ifPresent(job -> {
            Instant now = clock.instant();
            saving.run(() -> save(
                    job,
                    new Slot(new Failure(
                            last(job).map(Failure::since).orElse(now),
                            now,
                            StringUtils.abbreviate(detail, MAX_DETAIL_CHARS)))));
            events.publishEvent(new JobChanged(jobName));
        });
    }

    void forget(Job job) {
        saving.run(() -> {
            if (unsaved.containsKey(job.id()) || last(job).isPresent()) {
                save(job, new Slot(null));
            }
        });
    }

    private void save(Job job, Slot slot) {
        try {
            records.put(TYPE, idOf(job), slot);
            unsaved.remove(job.id());
        } catch (CofferException e) {
            unsaved.put(job.id(), slot);
            LOG.warn("The last result of job {} was not saved. {}", job.name(), e.getMessage());
        }
    }

    private RandomId idOf(Job job) {
        return RandomId.read(ByteBuffer.wrap(ids.of(job.id().bytes())));
    }
}
