package dev.coffer.server.erase;

import dev.coffer.backup.Exclusions;
import dev.coffer.encoding.RandomId;
import dev.coffer.erase.EraseReceipt;
import dev.coffer.erase.EraseRequest;
import dev.coffer.erase.Eraser;
import dev.coffer.erase.Erasures;
import dev.coffer.erase.LockWait;
import dev.coffer.records.Stored;
import dev.coffer.replica.OwedErases;
import dev.coffer.repository.Repository;
import dev.coffer.server.api.TaskStateJson;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.server.replica.Replicas;
import dev.coffer.server.task.Run;
import dev.coffer.server.task.TaskEnded;
import dev.coffer.server.task.TaskRecord;
import dev.coffer.server.task.TaskTraces;
import dev.coffer.server.upload.UploadTraces;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.PathPatterns;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Takes an erase through its steps, beside the backups and uploads that may bring the same paths. */
@Component
final class Erasing {

    private final ErasesElsewhere elsewhere;
    private final Repository repository;
    private final Erasures erasures;
    private final RunningBackups backups;
    private final Replicas replicas;
    private final UploadTraces uploads;
    private final TaskTraces tasks;
    private final InstantSource clock;
    /** By job, which has one erase task at a time. */
    private final Map<Optional<String>, RandomId> underWay = new ConcurrentHashMap<>();

    Erasing(
            Repository repository,
            RunningBackups backups,
            Replicas replicas,
            UploadTraces uploads,
            TaskTraces tasks,
            InstantSource clock,
            ErasesElsewhere elsewhere) {
        this.elsewhere = elsewhere;
        this.repository = repository;
        this.erasures = new Erasures(repository.records());
        this.backups = backups;
        this.replicas = replicas;
        this.uploads = uploads;
        this.tasks = tasks;
        this.clock = clock;
    }

    void begin(EraseRequest request, boolean exclude, Run run) {
        if (exclude) {
            new Exclusions(repository.records())
                    .add(new Exclusions.Exclusion(request.job(), request.paths(), clock.instant()));
        }
        perform(erasures.begin(request, clock.instant()), run);
    }

    void resume(@Nullable String job, Run run) {
        erasures.unfinished().stream()
                .filter(erasure -> isDue(erasure) && jobOf(erasure).equals(Optional.ofNullable(job)))
                .forEach(erasure -> {
                    run.log("Going on with the erase that began at "
                            + erasure.value().startedAt() + ".");
                    perform(erasure, run);
                });
    }

    /** Not while it is known to be waiting for locks. */
    boolean isDue(Stored<Erasures.Erasure> erasure) {
        LockWait wait = erasure.value().lockWait();
        return wait == null || clock.instant().isAfter(wait.until());
    }

    static Optional<String> jobOf(Stored<Erasures.Erasure> erasure) {
        return Optional.ofNullable(erasure.value().request().job()).map(Snapshot.JobRef::name);
    }

    /** Whoever cancels may have named the wrong paths, so nothing must go on with them later. */
    @EventListener
    void giveUpIfCancelled(TaskEnded event) {
        TaskRecord task = event.task().value();
        if (task.type() == TaskTypeJson.ERASE) {
            RandomId erasure = underWay.remove(Optional.ofNullable(task.job()));
            if (erasure != null && task.state() == TaskStateJson.CANCELLED) {
                erasures.end(erasure);
            }
        }
    }

    /** The lock keeps a node that has lost its lease, and so its pins, from giving snapshots trees that may be gone. */
    private void perform(Stored<Erasures.Erasure> erasure, Run run) {
        repository.coordinator().runExclusively("erase " + erasure.id(), () -> takeSteps(erasure, run));
    }

    private void takeSteps(Stored<Erasures.Erasure> erasure, Run run) {
        EraseRequest request = erasure.value().request();
        PathPatterns paths = new PathPatterns(request.paths());
        underWay.put(jobOf(erasure), erasure.id());
        try (Eraser eraser = new Eraser(repository, erasure, clock, run.progress())) {
            run.report(Receipts.toJson(eraser.rewrite()));
            backups.await(request::concerns, run);
            // In this order, an upload that ends meanwhile is either reported or rewritten.
            uploads.forget(request::concerns, paths, run.progress());
            run.report(Receipts.toJson(eraser.rewrite()));
            elsewhere.noteRewritten(erasure);
            tasks.forget(request::concerns, paths);
            new OwedErases(repository).add(erasure);
            EraseReceipt receipt = eraser.finish(() -> {
                RunningBackups.pause(run);
                backups.await(job -> true, run);
            });
            elsewhere.noteEnded(request);
            underWay.remove(jobOf(erasure));
            Receipts.report(receipt, run);
            Receipts.failIfAnyRemain(receipt, eraser.lockedUntil(), replicas.erase(run.progress()), run);
        }
    }
}
