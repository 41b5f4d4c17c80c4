package dev.coffer.replica;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.Samples;
import dev.coffer.Workbench;
import dev.coffer.backup.Backup;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.StorageException;
import dev.coffer.error.UnavailableException;
import dev.coffer.progress.Progress;
import dev.coffer.records.RecordType;
import dev.coffer.records.Records;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.tree.ContentWriter;
import dev.coffer.tree.EntryPath;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;

class FillTest extends PairTest {
    @Test
    void aReplicaOpensAloneAndKeepsDeltasSmall() {
        RandomId first = night();
        RandomId second = night();
        pair.fill();
        RandomId third = night();
        assertThat(pair.primary.repository().copies().of(third)).isEmpty();

        AtomicInteger packReads = new AtomicInteger();
        pair.store.watcher =
                (operation, kind) -> packReads.addAndGet(operation.equals("read") && kind == ObjectKind.PACK ? 1 : 0);
        assertThat(pair.fill().counts()).containsEntry("copiedSnapshots", 1L);

        assertThat(packReads).hasValue(0);
        assertThat(pair.primary.repository().copies().of(third)).containsExactly("far");
        assertThat(pair.packBytes()).isCloseTo(pair.primary.packBytes(), Percentage.withPercentage(3));
        assertReplicaRestores(third, second, first);
    }

    @Test
    void basesGoWithADeltaWhoseOwnSnapshotIsGone() {
        RandomId first = night();
        RandomId second = night();
        pair.primary.snapshots().purge(first);

        pair.fill();

        assertReplicaRestores(second);
    }

    @Test
    void onlyTheChosenJobsAreCopied() {
        byte[] other = Samples.noise(7, 2_000_000);
        try (Backup backup = new Backup(
                pair.primary.repository(), new Snapshot.JobRef(new RandomId(2, 2), "other"), true, Workbench.CLOCK)) {
            ContentWriter content = new ContentWriter(backup.writer(), EntryPath.ROOT);
            content.write(other, 0, other.length);
            Workbench.commit(backup, content);
        }
        RandomId sharing = backUp(Arrays.copyOf(other, 400_000));

        pair.fill();

        assertThat(pair.packBytes()).isBetween(400_000L, 450_000L);
        assertReplicaRestores(sharing);
    }

    @Test
    void blocksShrinkForASmallerLimit() {
        pair.maxObjectBytes = 1_000_000;
        RandomId noise = backUp(Samples.noise(3, 3_000_000));
        RandomId first = night();
        RandomId second = night();

        pair.fill();

        assertThat(pair.store.objects.values()).allMatch(object -> object.length <= 1_000_000);
        assertReplicaRestores(second, first, noise);
    }

    @Test
    void aSnapshotThatComesLateKeepsItsPlace() {
        RandomId first = night();
        RandomId second = night();
        pair.primary.snapshots().trash(first, Pair.NOW);
        pair.fill();
        assertReplicaRestores(second);

        pair.primary.snapshots().undelete(first);
        pair.fill();

        assertReplicaRestores(second, first);
    }

    @Test
    void aDamagedSnapshotHoldsUpNoOther() {
        backUp(Samples.noise(1, 900_000));
        pair.primary.store.flipByte(pair.primary.store.names(ObjectKind.PACK).getFirst(), 1000);
        RandomId sound = night();

        assertThat(pair.fill().problems().first()).singleElement().asString().contains("could not be copied");

        assertReplicaRestores(sound);
    }

    @Test
    void whicheverCallFailsTheReplicaHasOnlyWholeSnapshots() {
        RandomId first = backUp(Samples.rows(1, 200_000));
        RandomId second = backUp(Samples.changed(1, contents.get(first), 3));
        int failures = 0;
        for (boolean done = false; !done; failures++) {
            AtomicInteger writesLeft = new AtomicInteger(failures);
            pair.store.objects.clear();
            pair.store.watcher = (operation, kind) -> {
                if (Set.of("put", "delete").contains(operation) && writesLeft.getAndDecrement() <= 0) {
                    throw new StorageException("The disk is gone.");
                }
            };
            try {
                pair.replica().adopt(new Progress());
                pair.fill();
                done = true;
            } catch (StorageException e) {
                assertThat(writesLeft).hasValueLessThan(0);
            }
            pair.store.watcher = (operation, kind) -> {};
            if (Repository.existsIn(pair.store)) {
                assertReplicaRestores(pair.idsInReplica().toArray(RandomId[]::new));
                pair.fill();
                assertReplicaRestores(second, first);
            }
        }
        assertThat(failures).isGreaterThan(8);
    }

    @Test
    void aDiskThatIsAwayIsNotMadeAnew() {
        RandomId first = night();
        pair.fill();
        Map<ObjectName, byte[]> unplugged = Map.copyOf(pair.store.objects);
        pair.store.objects.clear();
        RandomId second = night();

        assertThatThrownBy(pair::fill).isInstanceOf(UnavailableException.class).hasMessageContaining("mounted");
        pair.close();
        assertThatThrownBy(pair::fill).isInstanceOf(UnavailableException.class);
        assertThat(pair.store.objects).isEmpty();
        assertThat(pair.primary.repository().copies().of(first)).containsExactly("far");

        pair.store.objects.putAll(unplugged);
        pair.fill();
        assertReplicaRestores(second, first);
    }

    @Test
    void whatItHasIsLearnedAgainAfterTheStateIsLost() {
        RandomId first = night();
        pair.fill();
        pair.close();
        pair.primary.loseState();

        assertThat(pair.fill().counts()).doesNotContainKey("copiedSnapshots");

        assertThat(pair.primary.repository().copies().of(first)).containsExactly("far");
    }

    @Test
    void settingsFollowWithTheirDeletions() {
        record Token(String name) {}
        RecordType<Token> type = new RecordType<>(ObjectKind.SETTING, "token", Token.class, token -> List.of("tokens"));
        Records records = pair.primary.repository().records();
        RandomId revoked = records.create(type, new Token("revoked")).id();
        RandomId renamed = records.create(type, new Token("old")).id();
        pair.fill();
        records.delete(type, revoked);
        records.put(type, renamed, new Token("new"));
        pair.fill();

        AtomicInteger puts = pair.store.count("put");
        pair.fill();

        assertThat(puts).hasValue(0);
        try (Workbench alone = pair.alone()) {
            assertThat(alone.repository()
                            .records()
                            .list(type, "tokens", null, 10)
                            .items())
                    .containsExactly(new Stored<>(renamed, new Token("new")));
        }
    }
}
