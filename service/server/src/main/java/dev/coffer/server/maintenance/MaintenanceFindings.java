package dev.coffer.server.maintenance;

import dev.coffer.repository.Repository;
import dev.coffer.server.api.TaskStateJson;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.setup.RepositoryRefreshed;
import dev.coffer.server.status.Finding;
import dev.coffer.server.status.FindingSource;
import dev.coffer.server.task.TaskEnded;
import dev.coffer.server.task.TaskRecord;
import dev.coffer.server.task.Tasks;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Tells when the server does not look after the repository, or fails to. */
@Component
final class MaintenanceFindings implements FindingSource {
    private final Repository repository;
    private final Tasks tasks;
    private volatile Optional<Finding> failedReclaim = Optional.empty();

    MaintenanceFindings(Repository repository, Tasks tasks) {
        this.repository = repository;
        this.tasks = tasks;
        readHistory();
    }

    @Override
    public List<Finding> ofServer(Caller caller) {
        if (!caller.mayEverywhere(Scope.MONITOR)) {
            return List.of();
        }
        List<Finding> findings = new ArrayList<>(failedReclaim.stream().toList());
        if (!repository.isConfirmed() && repository.readOnlyReason().isEmpty()) {
            findings.add(Finding.warning(
                    "unconfirmed",
                    "This server cannot tell whether the store has lost anything, so it runs no retention or reclaim by itself. Check the jobs and snapshots, then POST /api/v1/repository/confirm.",
                    null));
        }
        return findings;
    }

    @EventListener(RepositoryRefreshed.class)
    void readHistory() {
        tasks.lastEnded(TaskTypeJson.RECLAIM).ifPresent(task -> note(new TaskEnded(task)));
    }

    @EventListener
    void note(TaskEnded event) {
        TaskRecord task = event.task().value();
        if (task.type() == TaskTypeJson.RECLAIM && task.state() != TaskStateJson.CANCELLED) {
            failedReclaim = Optional.ofNullable(task.error())
                    .map(error ->
                            Finding.error("reclaim-failed", "The last reclaim failed. " + error, task.finishedAt()));
        }
    }
}
