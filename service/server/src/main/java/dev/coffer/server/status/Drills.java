package dev.coffer.server.status;

import static java.util.Objects.requireNonNull;

import dev.coffer.records.RecordType;
import dev.coffer.repository.Repository;
import dev.coffer.server.api.TaskStateJson;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.server.job.Job;
import dev.coffer.server.job.JobChanged;
import dev.coffer.server.job.JobResults;
import dev.coffer.server.task.TaskEnded;
import dev.coffer.server.task.TaskRecord;
import dev.coffer.snapshot.Snapshots;
import dev.coffer.store.ObjectKind;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Knows each job's last drill. A task that fails before it has a verdict leaves none on the snapshot, so it is kept here. */
@Component
final class Drills {
    private static final RecordType<DrillResult> FAILED_TASK =
            new RecordType<>(ObjectKind.SETTING, "drill-failure", DrillResult.class, result -> List.of());

    private final Snapshots snapshots;
    private final JobResults<DrillResult> failedTasks;
    private final ApplicationEventPublisher events;

    Drills(Repository repository, Snapshots snapshots, ApplicationEventPublisher events) {
        this.snapshots = snapshots;
        this.failedTasks = new JobResults<>(repository, FAILED_TASK, "coffer drill failure ids");
        this.events = events;
    }

    Optional<DrillResult> last(Job job) {
        Optional<DrillResult> checked = snapshots.latestChecked(job.id()).flatMap(DrillResult::of);
        // An older failure was overtaken, or belongs to a deleted job of the same name.
        Instant since = checked.map(DrillResult::at).orElse(job.createdAt());
        return failedTasks
                .find(job.name())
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
            failedTasks.put(job, new DrillResult(requireNonNull(task.finishedAt()), task.error()));
        }
        events.publishEvent(new JobChanged(job));
    }

    @Scheduled(fixedDelay = JobResults.RETRY_SECONDS, timeUnit = TimeUnit.SECONDS)
    void saveWhatIsLeft() {
        failedTasks.saveWhatIsLeft();
    }
}
