package dev.coffer.repository;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.Samples;
import dev.coffer.WithWorkbench;
import dev.coffer.Workbench;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.ConflictException;
import dev.coffer.records.RecordType;
import dev.coffer.records.Records;
import dev.coffer.records.Stored;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LockingTest extends WithWorkbench {
    private static final Duration PERIOD = Duration.ofDays(30);
    private static final RecordType<String> TOKEN =
            new RecordType<>(ObjectKind.SETTING, "token", String.class, token -> List.of(Records.LASTING));

    @BeforeEach
    void lockForAMonth() {
        bench.store.lockPeriod = PERIOD;
    }

    @Test
    void aSnapshotOutlivesAllThatIsNotLockedThoughItsBasesAreOld() {
        byte[] rows = Samples.rows(1, MIB);
        RandomId token = records().create(TOKEN, "token").id();
        bench.backUp(rows);
        for (int i = 1000; i < rows.length; i += 5000) {
            rows[i]++;
        }
        bench.backUp(rows);
        assertThat(Plaintext.blocks(bench.store, Workbench.PASSPHRASE)).anyMatch(block -> block.isDelta());
        pass(PERIOD.multipliedBy(2));
        bench.close();
        Stored<Snapshot> newest = bench.backUp(rows);

        pass(PERIOD.minusSeconds(1));
        deleteAllThatIsNotLocked();

        assertThat(bench.list()).containsExactly(newest);
        assertThat(bench.restore(newest)).isEqualTo(rows);
        assertThat(records().find(TOKEN, token)).isPresent();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDeletedRecordNeverComesBack(boolean defaultRetention) {
        bench.store.defaultRetention = defaultRetention;
        RandomId token = records().create(TOKEN, "token").id();
        bench.backUp(new byte[] {1});
        pass(Duration.ofDays(1));
        records().delete(TOKEN, token);
        List<ObjectName> versions = bench.store.names(ObjectKind.SETTING);
        bench.reclaim();

        deleteAllThatIsNotLocked();
        assertThat(records().find(TOKEN, token)).isEmpty();
        pass(PERIOD);
        bench.reclaim();
        assertThat(bench.store.names(ObjectKind.SETTING)).doesNotContainAnyElementsOf(versions);
    }

    @Test
    void aPurgeIsRefusedAndReclaimWaits() {
        RandomId snapshot = bench.backUp(Samples.noise(1, MIB)).id();
        assertThatThrownBy(() -> bench.snapshots().purge(snapshot))
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining("locked until 2030-01-31");
        bench.store.lockPeriod = Duration.ZERO;
        bench.snapshots().purge(snapshot);
        long bytes = bench.packBytes();
        List<ObjectName> settings = bench.store.names(ObjectKind.SETTING);

        assertThat(bench.reclaim().counts()).containsEntry("lockedBytes", bytes).containsEntry("freedBytes", 0L);
        assertThat(bench.store.names(ObjectKind.SETTING)).isEqualTo(settings);
        pass(PERIOD);
        assertThat(bench.reclaim().counts()).containsEntry("freedBytes", bytes).doesNotContainKey("lockedBytes");
        assertThat(bench.store.names(ObjectKind.SNAPSHOT)).isEmpty();
    }

    @Test
    void aRemovedPassphraseIsToldOfUntilItsFileIsGone() {
        RandomId slot = bench.repository()
                .keys()
                .add("guest", "a guest's long passphrase")
                .slot()
                .id();
        assertThat(bench.repository().keys().removedStayUntil()).isEmpty();
        bench.repository().keys().remove(slot);
        bench.close();
        assertThat(bench.repository().keys().removedStayUntil()).contains(Instant.EPOCH.plus(PERIOD));

        pass(PERIOD);
        bench.reclaim();
        assertThat(bench.repository().keys().removedStayUntil()).isEmpty();
        assertThat(bench.store.names(ObjectKind.KEY)).hasSize(1);
    }

    @Test
    void plantedObjectsThatAreLockedStopNeitherAStartNorABackup() {
        Stored<Snapshot> snapshot = bench.backUp(new byte[] {1});
        for (int i = 0; i < 300; i++) {
            for (ObjectKind kind : List.of(ObjectKind.KEY, ObjectKind.WRITER)) {
                ObjectName junk = new ObjectName(kind, new RandomId(7, i));
                bench.store.objects.put(junk, new byte[100]);
                bench.store.lock(junk);
            }
        }
        bench.loseState();
        assertThat(bench.restore(snapshot)).containsExactly(1);
        assertThat(bench.restore(bench.backUp(new byte[] {2}))).containsExactly(2);
    }

    private Records records() {
        return bench.repository().records();
    }

    private void pass(Duration time) {
        bench.store.now = bench.store.now.plus(time);
    }

    private void deleteAllThatIsNotLocked() {
        bench.loseState();
        bench.store
                .objects
                .keySet()
                .removeIf(name -> bench.store.lockedUntil(name).isEmpty());
    }
}
