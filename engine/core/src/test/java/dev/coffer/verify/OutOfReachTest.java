package dev.coffer.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.Samples;
import dev.coffer.error.FrozenException;
import dev.coffer.error.StorageException;
import dev.coffer.error.UnavailableException;
import dev.coffer.parity.ParityStore;
import dev.coffer.progress.Progress;
import dev.coffer.records.Stored;
import dev.coffer.repository.ChunkReader;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.tree.Tree;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A store that is away, and data that is frozen, say nothing against any block. */
class OutOfReachTest extends WithVerify {
    private final byte[] content = Samples.rows(1, 100_000);
    private final AtomicInteger refused = new AtomicInteger();
    private Stored<Snapshot> snapshot;

    @BeforeEach
    void backUp() {
        bench.front = ParityStore.over(bench.store, true);
        snapshot = bench.backUp(content);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aReadAsksOnceAndLeavesNoMark(boolean frozen) {
        StorageException failure = refuse(ObjectKind.PACK, frozen);

        assertThatThrownBy(() -> bench.restore(snapshot)).isSameAs(failure);

        assertThat(refused).hasValue(1);
        assertThat(bench.repository().knownDamage()).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSalvageOrVerifyFindsNothingLost(boolean frozen) {
        StorageException failure = refuse(ObjectKind.PACK, frozen);

        try (ChunkReader reader = bench.repository().newReader()) {
            assertThatThrownBy(() ->
                            reader.unlessLost(new Tree(reader, snapshot.value().root())::root))
                    .isSameAs(failure);
        }
        assertThatThrownBy(() -> verify(Depth.FULL)).isSameAs(failure);

        assertThat(damaged).isEmpty();
        assertThat(bench.repository().knownDamage()).isZero();
    }

    @ParameterizedTest
    @EnumSource(names = {"PACK", "SNAPSHOT", "KEY"})
    void aNewServerDoesNotGoOnWithout(ObjectKind kind) {
        bench.loseState();
        StorageException failure = refuse(kind, false);

        assertThatThrownBy(bench::repository).isSameAs(failure);

        bench.store.watcher = (operation, any) -> {};
        assertThat(bench.restore(snapshot)).isEqualTo(content);
    }

    @Test
    void aRepairStopsAndGivesNothingUp() {
        Set<ObjectName> objects = Set.copyOf(bench.store.objects.keySet());
        StorageException failure = refuse(ObjectKind.PACK, false);

        assertThatThrownBy(() -> bench.repository().repair(mender -> mender.mendAll(new Progress(), true)))
                .isSameAs(failure);

        assertThat(refused).hasValue(1);
        assertThat(bench.store.objects.keySet()).isEqualTo(objects);
    }

    private StorageException refuse(ObjectKind refusedKind, boolean frozen) {
        StorageException failure = frozen ? new FrozenException("Thaw it.") : new UnavailableException("Away.", null);
        bench.store.watcher = (operation, kind) -> {
            if (operation.equals("read") && kind == refusedKind) {
                refused.incrementAndGet();
                throw failure;
            }
        };
        return failure;
    }
}
