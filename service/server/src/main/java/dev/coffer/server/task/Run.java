package dev.coffer.server.task;

import dev.coffer.progress.Progress;
import dev.coffer.records.Stored;
import dev.coffer.server.api.EraseReceiptJson;
import dev.coffer.server.api.PlacesJson;
import dev.coffer.server.http.Problem;
import dev.coffer.snapshot.Snapshot;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What work tells of itself while it runs, and how it learns that it must stop. Safe for many threads. */
public final class Run {
    private final Progress progress = new Progress();
    private final TaskLog log;
    private final InstantSource clock;
    private final Set<Runnable> stoppers = ConcurrentHashMap.newKeySet();
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private volatile @Nullable Duration exceeded;
    private volatile @Nullable Stored<Snapshot> snapshot;
    private volatile @Nullable PlacesJson damaged;
    private volatile @Nullable EraseReceiptJson receipt;

    /** Undoes {@link #onCancel}. */
    public interface Registration extends AutoCloseable {
        @Override
        void close();
    }

    public Run(InstantSource clock) {
        this(clock, new TaskLog());
    }

    private Run(InstantSource clock, TaskLog log) {
        this.clock = clock;
        this.log = log;
    }

    public Progress progress() {
        return progress;
    }

    /** No secret may be in it. */
    public void log(String line) {
        log.add(clock.instant(), line);
    }

    /** Names the snapshot that the work made or read. */
    public void report(Stored<Snapshot> result) {
        snapshot = result;
    }

    public void reportDamaged(PlacesJson places) {
        damaged = places;
    }

    public void report(EraseReceiptJson result) {
        receipt = result;
    }

    /** Cancels the work after this time, and has it count as failed. */
    public void limitTo(Duration timeout) {
        var unused = ended.completeOnTimeout(false, timeout.toMillis(), TimeUnit.MILLISECONDS)
                .thenAccept(inTime -> {
                    if (!inTime) {
                        exceeded = timeout;
                        Thread.startVirtualThread(this::cancel);
                    }
                });
    }

    /** For work that blocks where it cannot look at {@link Progress}. {@code stop} may be called more than once. */
    public Registration onCancel(Runnable stop) {
        stoppers.add(stop);
        if (progress.isCancelled()) {
            stop.run();
        }
        return () -> stoppers.remove(stop);
    }

    /** Performs work, and throws a {@link WorkFailure} or {@link Progress.CancelledException} if it does not succeed. */
    public void perform(Work work) {
        try {
            work.perform(this);
        } catch (RuntimeException | Error e) {
            Duration timeout = exceeded;
            if (timeout != null) {
                throw new WorkFailure("It was stopped, since it took longer than its timeout of " + timeout + ".", e);
            }
            // What was stopped from outside fails in any number of ways.
            progress.throwIfCancelled();
            throw e instanceof WorkFailure known
                    ? known
                    : new WorkFailure(Problem.of(e).detail(), e);
        } finally {
            ended.complete(true);
        }
    }

    /** A run that cannot be cancelled with this one but shares its log, for cleaning up. */
    public Run forCleanUp() {
        return new Run(clock, log);
    }

    void cancel() {
        progress.cancel();
        stoppers.forEach(Runnable::run);
    }

    @Nullable
    PlacesJson damaged() {
        return damaged;
    }

    @Nullable
    EraseReceiptJson receipt() {
        return receipt;
    }

    List<TaskLog.Line> lines() {
        return log.lines();
    }

    @Nullable
    Stored<Snapshot> snapshot() {
        return snapshot;
    }
}
