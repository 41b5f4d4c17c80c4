package dev.coffer.server.status;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.coffer.crypto.KeyedHash;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.CofferException;
import dev.coffer.records.RecordType;
import dev.coffer.records.Records;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.server.api.TaskStateJson;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.server.job.Job;
import dev.coffer.server.job.JobChanged;
import dev.coffer.server.task.TaskEnded;
import dev.coffer.server.task.TaskRecord;
import dev.coffer.snapshot.Snapshots;
import dev.coffer.store.ObjectKind;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Knows each job's last drill. A task that fails before it has a verdict leaves none on the snapshot, so it is kept here. */
@Component
final class Drills {
    private static final Logger LOG = LoggerFactory.getLogger(Drills.class);
    private static final RecordType<DrillResult> FAILED_TASK =
            new RecordType<>(ObjectKind.SETTING, "drill-failure", DrillResult.class, result -> List.of());

    private final Records records;
    private final Snapshots snapshots;
    private final KeyedHash ids;
    private final ApplicationEventPublisher events;
    private final Map<String, DrillResult> unsaved = new ConcurrentHashMap<>();

    Drills(Repository repository, Snapshots snapshots, ApplicationEventPublisher events) {
        this.records = repository.records();
        this.snapshots = snapshots;
        this.ids = repository.hashFor("coffer drill failure ids");
        this.events = events;
    }

    Optional<DrillResult> last(Job job) {
        Optional<DrillResult> checked = snapshots.latestChecked(job.id()).flatMap(DrillResult::of);
        // An older failure was overtaken, or belongs to a deleted job of the same name.
        Instant since = checked.map(DrillResult::at).orElse(job.createdAt());
        return Optional.ofNullable(unsaved.get(job.name()))
                .or(() -> records.find(FAILED_TASK, idOf(job.name())).map(Stored::value))
                .filter(failure -> !failure.at().isBefore(since))
                .or(() -> checked);
    }

    @EventListener
    void note(TaskEnded event) {
        TaskRecord task = event.task().value();
        String job = task.job();
        if (task.type() != TaskTypeJson.DRILL || job == null) {
            return;
        }
        if (task.state() == TaskStateJson.FAILED) {
            save(job, new DrillResult(requireNonNull(task.finishedAt()), task.error()));
        }
        events.publishEvent(new JobChanged(job));
    }

    private void save(String job, DrillResult failure) {
        try {
            records.put(FAILED_TASK, idOf(job), failure);
            unsaved.remove(job);
        } catch (CofferException e) {
            unsaved.put(job, failure);
            LOG.warn("The failed drill of job {} was not saved. {}", job, e.getMessage());
        }
    }

    private RandomId idOf(String job) {
        return RandomId.read(ByteBuffer.wrap(ids.of(job.getBytes(US_ASCII))));
    }
}
