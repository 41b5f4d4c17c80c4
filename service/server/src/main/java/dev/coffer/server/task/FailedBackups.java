package dev.coffer.server.task;

import static java.util.Objects.requireNonNull;

import dev.coffer.server.api.TaskStateJson;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.server.job.Failures;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Has a backup task that failed count as its job's last result. */
@Component
final class FailedBackups {
    private final Failures failures;

    FailedBackups(Failures failures) {
        this.failures = failures;
    }

    @EventListener
    void note(TaskEnded event) {
        TaskRecord task = event.task().value();
        if (task.type() == TaskTypeJson.BACKUP && task.state() == TaskStateJson.FAILED) {
            failures.note(requireNonNull(task.job()), requireNonNull(task.error()));
        }
    }
}
