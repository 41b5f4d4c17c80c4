package dev.coffer.repository;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.Samples;
import dev.coffer.WithWorkbench;
import dev.coffer.Workbench;
import dev.coffer.chunk.ChunkKind;
import dev.coffer.concurrent.Background;
import dev.coffer.crypto.Stretching;
import dev.coffer.error.StorageException;
import dev.coffer.maintenance.Reclaiming;
import dev.coffer.progress.Progress;
import dev.coffer.records.Stored;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.snapshot.Snapshots;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RebuildTest extends WithWorkbench {
    /** More than are read at once. */
    private static final int PACKS = 40;

    private final CompletableFuture<Boolean> tablesMayBeRead = new CompletableFuture<>();
    private List<Stored<Snapshot>> snapshots = List.of();
    private int starts;

    @BeforeEach
    void backUpAndLoseTheState() {
        for (int i = 0; i < PACKS / 2; i++) {
            bench.backUp(Samples.noise(i, 1000));
        }
        snapshots = bench.list();
        bench.loseState();
    }

    @Test
    void listsAndWritesRecordsAtOnceWhileAllThatNeedsChunksWaits() {
        holdTablesBack();
        try (Repository repository = open()) {
            Snapshots listed = new Snapshots(repository.records());
            assertThat(listed.latest(Workbench.JOB.id())).contains(snapshots.getFirst());
            listed.trash(snapshots.getLast().id(), Workbench.CLOCK.instant());
            until(() -> repository.indexer().rebuild().isPresent());
            assertThat(repository.indexer().rebuild()).contains(new Indexer.Rebuild(0, PACKS, null));
            assertThat(repository.knownDamage() + repository.packSizes().getCount())
                    .isZero();
            assertThat(repository.refresh()).isFalse();

            List<Long> packsSeen = new CopyOnWriteArrayList<>();
            List<Runnable> needs = List.of(
                    () -> readAll(repository),
                    () -> repository.newWriter(Workbench.JOB.id(), true).close(),
                    () -> repository.reclaim(new Progress(), Function.identity()),
                    () -> repository.repair(
                            mender -> assertThat(repository.indexer().rebuild()).isEmpty()),
                    () -> repository.newInspector(new Progress()),
                    repository::findDamage);
            List<Thread> waiters = needs.stream()
                    .map(need -> Thread.startVirtualThread(() -> {
                        need.run();
                        packsSeen.add(repository.packSizes().getCount());
                    }))
                    .toList();
            until(() -> waiters.stream()
                    .allMatch(thread -> thread.getState() == Thread.State.WAITING || !thread.isAlive()));
            assertThat(packsSeen).isEmpty();

            tablesMayBeRead.complete(true);
            until(() -> waiters.stream().noneMatch(Thread::isAlive));
            assertThat(packsSeen).hasSameSizeAs(needs).containsOnly((long) PACKS);
            assertThat(repository.indexer().rebuild()).isEmpty();
        }
    }

    @Test
    void aStopFailsWhatWaitsAndTheNextStartGoesOn() {
        holdTablesBack();
        try (Repository repository = open()) {
            CompletableFuture<Void> reading = Background.run(() -> readAll(repository));
            Progress cancelled = new Progress();
            cancelled.cancel();
            assertThatThrownBy(() -> Reclaiming.run(repository, cancelled))
                    .isInstanceOf(Progress.CancelledException.class);
            until(() -> tablesMayBeRead.getNumberOfDependents() > 0);

            repository.indexer().stop();

            assertThatThrownBy(() -> Background.await(reading)).hasMessageContaining("shutting down");
            tablesMayBeRead.complete(true);
        }
        CompletableFuture<Boolean> again = new CompletableFuture<>();
        bench.store.watcher = (operation, kind) -> {
            if (operation.equals("read") && kind == ObjectKind.PACK) {
                again.join();
            }
        };
        try (Repository repository = open()) {
            until(() -> repository.indexer().rebuild().isPresent());
            long kept = repository.indexer().rebuild().orElseThrow().donePacks();
            again.complete(true);
            assertThat(kept).isBetween(1L, PACKS - 1L);
            readAll(repository);
        }
    }

    @Test
    void aFailedListingIsReportedAndTriedAgain() {
        bench.store.watcher = (operation, kind) -> {
            if (kind == ObjectKind.PACK && !tablesMayBeRead.isDone()) {
                throw new StorageException("away");
            }
        };
        try (Repository repository = open()) {
            until(() -> repository.indexer().rebuild().isPresent());
            assertThat(repository.indexer().rebuild())
                    .map(Indexer.Rebuild::failure)
                    .contains("away");

            tablesMayBeRead.complete(true);

            readAll(repository);
            assertThat(repository.indexer().rebuild()).isEmpty();
        }
    }

    @Test
    void aTableThatFailsOnceIsReadAgain() {
        AtomicInteger reads = new AtomicInteger();
        bench.store.watcher = (operation, kind) -> {
            if (operation.equals("read") && kind == ObjectKind.PACK && reads.incrementAndGet() == 5) {
                throw new StorageException("hiccup");
            }
        };
        try (Repository repository = open()) {
            readAll(repository);
            assertThat(repository.packSizes().getCount()).isEqualTo(PACKS);
            assertThat(repository.knownDamage()).isZero();
        }
    }

    @Test
    void aTableThatNeverReadsIsDamageAndHoldsNothingUp() {
        ObjectName pack = bench.store.names(ObjectKind.PACK).getFirst();
        bench.store.unreadable.add(pack);
        try (Repository repository = open()) {
            readAll(repository);
            assertThat(repository.knownDamage()).isOne();
        }
    }

    private void holdTablesBack() {
        bench.store.watcher = (operation, kind) -> {
            if (operation.equals("read") && kind == ObjectKind.PACK) {
                tablesMayBeRead.join();
            }
        };
    }

    private Repository open() {
        return Repository.openAtOnce(new RepositoryOptions(
                bench.store,
                bench.state,
                Workbench.PASSPHRASE,
                false,
                bench.maxObjectBytes,
                new Stretching(8, 1, 1),
                new Capacity(2, bench.memoryBytes),
                Workbench.CLOCK,
                new Random(100L + starts++)));
    }

    private void readAll(Repository repository) {
        try (ChunkReader reader = repository.newReader()) {
            snapshots.forEach(snapshot -> assertThat(
                            reader.read(ChunkKind.PAGE, snapshot.value().root()))
                    .isNotEmpty());
        }
    }

    private static void until(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            LockSupport.parkNanos(1_000_000);
        }
    }
}
