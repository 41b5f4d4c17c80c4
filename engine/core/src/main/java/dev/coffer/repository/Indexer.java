package dev.coffer.repository;

import dev.coffer.concurrent.Background;
import dev.coffer.error.CofferException;
import dev.coffer.error.StorageException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Brings the index of packs level with the store, at once or in the background. While it is behind, whatever needs a
 * chunk waits here, since it would take the chunk for absent.
 */
public final class Indexer {
    private static final Logger LOG = LoggerFactory.getLogger(Indexer.class);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);
    private static final Duration POLL = Duration.ofMillis(100);
    /** After that, a table that a store in working order cannot read is a bad sector, and counts as damage. */
    private static final int TABLE_ATTEMPTS = 5;

    /**
     * How far a rebuild is.
     *
     * @param failure why the last attempt failed, if it did
     */
    public record Rebuild(
            long donePacks, long totalPacks, @Nullable String failure) {}

    private final Packs packs;
    private final Consumer<Set<String>> report;
    private final CompletableFuture<Boolean> stopped = new CompletableFuture<>();
    private final AtomicBoolean wasAway = new AtomicBoolean();
    /** Ends with the latest pass that was asked for. */
    private volatile CompletableFuture<Void> level = CompletableFuture.completedFuture(null);

    private volatile @Nullable IndexPass running;
    private volatile @Nullable String failure;

    Indexer(Packs packs, Consumer<Set<String>> report) {
        this.packs = packs;
        this.report = report;
    }

    /** Empty unless packs are known to be missing from the index, or the look for them has failed. */
    public Optional<Rebuild> rebuild() {
        IndexPass pass = running;
        return Optional.ofNullable(pass)
                .map(known -> new Rebuild(known.donePacks(), known.totalPacks(), failure))
                .filter(rebuild -> rebuild.donePacks() < rebuild.totalPacks() || rebuild.failure() != null);
    }

    /** Returns when the index has every pack that the records known by now need. */
    public void await() {
        await(() -> {});
    }

    /** The same, but it runs {@code meanwhile} now and then, which may throw to give up. */
    public void await(Runnable meanwhile) {
        CompletableFuture<Void> wanted = level;
        while (!wanted.isDone()) {
            throwIfStopped();
            meanwhile.run();
            wanted.copy()
                    .completeOnTimeout(null, POLL.toMillis(), TimeUnit.MILLISECONDS)
                    .exceptionally(told -> null)
                    .join();
        }
        Background.await(wanted);
    }

    /** Ends a rebuild, and fails all that waits for it. What is indexed stays so, and the next start goes on. */
    public void stop() {
        stopped.complete(true);
    }

    /**
     * One thread calls this at a time.
     *
     * @param newRecords whether others have written since the last call, and so may have reclaimed what is gone
     * @param later whether to return at once; it does so anyway during a rebuild
     */
    void catchUp(boolean newRecords, boolean later) {
        wasAway.compareAndSet(false, newRecords);
        if (level.isDone() && !later) {
            IndexPass pass = new IndexPass(packs, wasAway.getAndSet(false), this::throwIfStopped);
            pass.run();
            report.accept(pass.damage());
        } else if (later || newRecords) {
            CompletableFuture<Void> earlier = level;
            level = Background.run(() -> {
                Background.await(earlier);
                rebuildUntilDone();
            });
        }
    }

    /** Returns when nothing uses the index any more. */
    void close() {
        stop();
        Background.awaitEnd(level);
    }

    private void rebuildUntilDone() {
        boolean away = wasAway.getAndSet(false);
        Duration pause = FIRST_PAUSE;
        for (int attempts = 0; ; ) {
            throwIfStopped();
            IndexPass pass = new IndexPass(packs, away, this::throwIfStopped);
            running = pass;
            try {
                pass.rebuild();
                if (pass.readFailure() == null || ++attempts == TABLE_ATTEMPTS) {
                    report.accept(pass.damage());
                    running = null;
                    failure = null;
                    return;
                }
                failure = pass.readFailure();
            } catch (RuntimeException e) {
                throwIfStopped();
                failure = e instanceof CofferException ? e.getMessage() : e.toString();
            }
            LOG.warn("Rebuilding the index failed, and is tried again. {}", failure);
            stopped.copy()
                    .completeOnTimeout(false, pause.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
            pause = Duration.ofMillis(Math.min(2 * pause.toMillis(), LONGEST_PAUSE.toMillis()));
        }
    }

    private void throwIfStopped() {
        if (stopped.isDone()) {
            throw new StorageException("The server is shutting down. Try again when it is back.");
        }
    }
}
