package dev.coffer.server.task;

import dev.coffer.encoding.RandomId;
import dev.coffer.progress.Progress;
import dev.coffer.records.Stored;
import dev.coffer.server.api.ReportJson;
import dev.coffer.server.api.TaskJson;
import dev.coffer.server.api.TaskStateJson;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.http.Problem;
import dev.coffer.server.job.NoteView;
import dev.coffer.server.job.SnapshotView;
import dev.coffer.snapshot.Snapshot;
import java.time.Instant;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One piece of work and how far it is. Safe for many threads. */
final class Task {
    private static final Logger LOG = LoggerFactory.getLogger(Task.class);

    final RandomId id;
    final TaskTypeJson type;
    final String job;

    private final String createdBy;
    private final Work work;
    private final InstantSource clock;
    private final Progress progress = new Progress();
    private final Instant createdAt;
    private TaskStateJson state = TaskStateJson.QUEUED;
    private @Nullable Instant startedAt;
    private @Nullable Instant finishedAt;
    private @Nullable Stored<Snapshot> snapshot;
    private @Nullable String error;

    Task(RandomId id, TaskTypeJson type, String job, String createdBy, Work work, InstantSource clock) {
        this.id = id;
        this.type = type;
        this.job = job;
        this.createdBy = createdBy;
        this.work = work;
        this.clock = clock;
        this.createdAt = clock.instant();
    }

    void run() {
        if (!start()) {
            return;
        }
        try {
            finish(TaskStateJson.SUCCEEDED, work.run(progress), null);
        } catch (Progress.CancelledException e) {
            finish(TaskStateJson.CANCELLED, null, null);
        } catch (RuntimeException | Error e) {
            String detail = Problem.of(e).detail();
            LOG.warn("The {} task {} of job {} failed. {}", type, id, job, detail);
            finish(TaskStateJson.FAILED, null, detail);
        }
    }

    /** Running work stops at its next step. Work that is past its last one ends as it would have. */
    synchronized void cancel() {
        progress.cancel();
        if (state == TaskStateJson.QUEUED) {
            finish(TaskStateJson.CANCELLED, null, null);
        }
    }

    synchronized boolean hasEnded() {
        return finishedAt != null;
    }

    synchronized TaskJson toJson(Caller caller) {
        boolean withNames = caller.may(Scope.READ, job);
        ReportJson report = new ReportJson()
                .snapshot(snapshot == null ? null : SnapshotView.toJson(snapshot, caller))
                .problems(NoteView.toJson(progress.problems(), withNames))
                .notices(NoteView.toJson(progress.notices(), withNames));
        return new TaskJson()
                .id(id.toString())
                .type(type)
                .job(job)
                .state(state)
                .createdBy(createdBy)
                .createdAt(createdAt)
                .startedAt(startedAt)
                .finishedAt(finishedAt)
                .progress(progress.counts())
                .report(report)
                .error(error);
    }

    private synchronized boolean start() {
        if (state != TaskStateJson.QUEUED) {
            return false;
        }
        state = TaskStateJson.RUNNING;
        startedAt = clock.instant();
        return true;
    }

    private synchronized void finish(TaskStateJson end, @Nullable Stored<Snapshot> result, @Nullable String failure) {
        state = end;
        snapshot = result;
        error = failure;
        finishedAt = clock.instant();
    }
}
