package dev.coffer.server.task;

import dev.coffer.records.Stored;
import dev.coffer.server.api.ReportJson;
import dev.coffer.server.api.TaskJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.job.NoteView;
import dev.coffer.server.job.SnapshotView;
import dev.coffer.snapshot.Snapshots;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** A task as a caller may see it. */
@Component
public final class TaskView {
    private final Snapshots snapshots;

    TaskView(Snapshots snapshots) {
        this.snapshots = snapshots;
    }

    public TaskJson toJson(Stored<TaskRecord> stored, Caller caller) {
        TaskRecord task = stored.value();
        boolean withNames = task.isVisibleTo(caller, Scope.READ);
        ReportJson report = new ReportJson()
                .snapshot(Optional.ofNullable(task.snapshot())
                        .flatMap(snapshot -> snapshots.find(snapshot.job(), snapshot.id()))
                        .map(snapshot -> SnapshotView.toJson(snapshot, caller))
                        .orElse(null))
                .problems(NoteView.toJson(task.problems(), withNames))
                .notices(NoteView.toJson(task.notices(), withNames));
        return new TaskJson()
                .id(stored.id().toString())
                .type(task.type())
                .job(task.job())
                .state(task.state())
                .createdBy(task.createdBy())
                .createdAt(task.createdAt())
                .startedAt(task.startedAt())
                .finishedAt(task.finishedAt())
                .progress(task.progress())
                .report(report)
                .error(task.error());
    }
}
