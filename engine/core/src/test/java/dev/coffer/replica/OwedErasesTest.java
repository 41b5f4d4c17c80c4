package dev.coffer.replica;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.Samples;
import dev.coffer.Workbench;
import dev.coffer.encoding.RandomId;
import dev.coffer.erase.EraseRequest;
import dev.coffer.erase.Eraser;
import dev.coffer.erase.Erasures;
import dev.coffer.progress.Progress;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.store.ObjectKind;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OwedErasesTest extends PairTest {
    private static final EraseRequest REQUEST = new EraseRequest(Workbench.JOB, List.of("file"));

    @Test
    void anEraseReachesWhatOnlyTheReplicaHasAndSparesWhatCameLater() {
        pair.policy = Pair.policy(true, Map.of());
        RandomId purged = backUp(Samples.noise(1, 500_000));
        backUp(Samples.noise(2, 500_000));
        pair.fill();
        pair.primary.snapshots().purge(purged);
        erase(() -> {});
        RandomId later = backUp(Samples.noise(3, 10_000));
        pair.close();
        assertThat(owed()).hasSize(1);

        pair.fill();
        pair.replica().erase(new Progress());

        assertThat(owed()).isEmpty();
        assertThat(pair.packBytes()).isLessThan(20_000);
        try (Workbench alone = pair.alone()) {
            assertThat(alone.list()).map(snapshot -> snapshot.value().files()).containsExactly(1L, 0L, 0L);
            assertThat(alone.restore(alone.list().getFirst())).isEqualTo(contents.get(later));
        }
    }

    @Test
    void itStaysOwedUntilThePrimaryHasEndedItsOwn() {
        backUp(Samples.noise(1, 500_000));
        pair.fill();

        erase(() -> {
            pair.replica().erase(new Progress());
            assertThat(pair.packBytes()).isLessThan(10_000);
            assertThat(owed()).hasSize(1);
        });
        pair.replica().erase(new Progress());

        assertThat(owed()).isEmpty();
    }

    @Test
    void itStaysOwedWhileTheReplicaHasLocksOnTheBytes() {
        pair.store.lockPeriod = Duration.ofDays(3);
        Instant end = Instant.EPOCH.plus(pair.store.lockPeriod);
        backUp(Samples.noise(1, 500_000));
        pair.fill();
        erase(() -> {});

        assertThat(pair.replica().erase(new Progress())).contains(end);
        assertThat(owed()).hasSize(1);

        pair.store.now = end;
        assertThat(pair.replica().erase(new Progress())).isEmpty();
        assertThat(owed()).isEmpty();
        assertThat(pair.packBytes()).isLessThan(10_000);
    }

    @Test
    void locksInThePrimaryDoNotMakeItTakeFromLaterSnapshots() {
        pair.primary.store.lockPeriod = Duration.ofDays(3);
        backUp(Samples.noise(1, 500_000));
        pair.fill();
        erase(() -> {});
        RandomId later = backUp(Samples.noise(2, 10_000));

        pair.fill();
        pair.replica().erase(new Progress());

        assertThat(owed()).isEmpty();
        assertOnlyTheNewestHasItsFile(later);
    }

    @Test
    void aSnapshotThatWasCopiedDuringTheEraseIsCopiedAgain() {
        pair.clock = InstantSource.fixed(Pair.NOW.plusSeconds(1));
        backUp(Samples.noise(1, 500_000));
        pair.fill();
        erase(() -> {
            backUp(Samples.noise(2, 10_000));
            pair.fill();
        });
        RandomId later = pair.primary.list().getFirst().id();

        pair.replica().erase(new Progress());
        assertThat(pair.primary.repository().copies().of(later)).isEmpty();
        assertThat(pair.fill().counts()).containsEntry("copiedSnapshots", 1L);

        assertOnlyTheNewestHasItsFile(later);
    }

    @Test
    void aRepairFetchesFromItOnlyOnceTheErasedBytesAreGone() {
        backUp(Samples.noise(1, 500_000));
        pair.fill();
        erase(() -> {});
        RandomId later = backUp(Samples.noise(2, 10_000));
        pair.fill();
        pair.primary.store.names(ObjectKind.PACK).forEach(pair.primary.store.objects::remove);

        assertThat(pair.repair().problems().first()).isEmpty();

        assertThat(owed()).isEmpty();
        assertThat(pair.packBytes()).isLessThan(20_000);
        assertThat(pair.primary.restore(pair.primary.list().getFirst())).isEqualTo(contents.get(later));
    }

    @Test
    void aReplicaThatIsForgottenOwesNothing() {
        night();
        pair.fill();
        erase(() -> {});

        new KnownReplicas(pair.primary.repository()).forget("far");

        assertThat(owed()).isEmpty();
    }

    private void assertOnlyTheNewestHasItsFile(RandomId newest) {
        try (Workbench alone = pair.alone()) {
            assertThat(alone.list()).map(snapshot -> snapshot.value().files()).containsExactly(1L, 0L);
            assertThat(alone.restore(alone.list().getFirst())).isEqualTo(contents.get(newest));
        }
    }

    private List<Instant> owed() {
        return new OwedErases(pair.primary.repository()).since("far");
    }

    private void erase(Runnable beforeItEnds) {
        Repository primary = pair.primary.repository();
        Stored<Erasures.Erasure> erasure = new Erasures(primary.records()).begin(REQUEST, Pair.NOW);
        try (Eraser eraser = new Eraser(primary, erasure, Workbench.CLOCK, new Progress())) {
            eraser.rewrite();
            new OwedErases(primary).add(erasure);
            beforeItEnds.run();
            eraser.finish(() -> {});
        }
    }
}
