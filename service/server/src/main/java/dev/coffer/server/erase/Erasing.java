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
import dev.coffer.server.job.Backups;
import dev.coffer.server.job.Job;
import dev.coffer.server.replica.Replicas;
import dev.coffer.server.task.Run;
import dev.coffer.server.task.TaskEnded;
import dev.coffer.server.task.TaskRecord;
import dev.coffer.server.task.TaskTraces;
import dev.coffer.server.upload.UploadTraces;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.PathPatterns;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Takes an erase through its steps, beside the backups and uploads that may bring the same paths. */
@Component
final class Erasing {
    private static final Duration POLL = Duration.ofMillis(200);

    private final Repository repository;
    private final Erasures erasures;
    private final Backups backups;
    private final Replicas replicas;
    private final UploadTraces uploads;
    private final TaskTraces tasks;
    private final InstantSource clock;
    /** By job, which has one erase task at a time. */
    private final Map<Optional<String>, RandomId> underWay = new ConcurrentHashMap<>();

    Erasing(
            Repository repository,
            Backups backups,
            Replicas replicas,
            UploadTraces uploads,
            TaskTraces tasks,
            InstantSource clock) {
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

    private void perform(Stored<Erasures.Erasure> erasure, Run run) {
        EraseRequest request = erasure.value().request();
        PathPatterns paths = new PathPatterns(request.paths());
        underWay.put(jobOf(erasure), erasure.id());
        try (Eraser eraser = new Eraser(repository, erasure, clock, run.progress())) {
            run.report(Receipts.toJson(eraser.rewrite()));
            awaitBackups(job -> request.concerns(job.id()), run);
            // In this order, an upload that ends meanwhile is either reported or rewritten.
            uploads.forget(request::concerns, paths, run.progress());
            run.report(Receipts.toJson(eraser.rewrite()));
            tasks.forget(request::concerns, paths);
            new OwedErases(repository).add(erasure);
            EraseReceipt receipt = eraser.finish(() -> {
                pause(run);
                awaitBackups(job -> true, run);
            });
            underWay.remove(jobOf(erasure));
            Receipts.report(receipt, run);
            Receipts.failIfAnyRemain(receipt, eraser.lockedUntil(), replicas.erase(run.progress()), run);
        }
    }

    /** Only for those that are running now, so that a busy server gets there too. */
    private void awaitBackups(Predicate<Job> jobs, Run run) {
        for (Backups.Running backup : backups.running()) {
            if (jobs.test(backup.job()) && backup.isRunning()) {
                run.log("Waiting for a backup of job " + backup.job().name() + " to end.");
                while (backup.isRunning()) {
                    pause(run);
                }
            }
        }
    }

    private static void pause(Run run) {
        LockSupport.parkNanos(POLL.toNanos());
        run.progress().throwIfCancelled();
    }
}
