package dev.coffer.replica;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.Samples;
import dev.coffer.Workbench;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.DamagedException;
import dev.coffer.retention.Rule;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.store.ObjectKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ThinTest extends PairTest {
    @Test
    void aDeletionFollowsOnlyAfterTheDelay() {
        RandomId first = backUp(Samples.noise(1, 1_000_000));
        RandomId second = backUp(Samples.noise(2, 100_000));
        pair.fill();
        pair.primary.snapshots().purge(first);
        pair.primary.reclaim();
        pair.fill();
        assertReplicaRestores(second, first);

        assertThat(pair.thin(0).counts()).containsEntry("trashedSnapshots", 1L);
        assertThat(pair.thin(29).counts()).doesNotContainKey("purgedSnapshots");
        try (Workbench alone = pair.alone()) {
            assertThat(alone.restore(
                            alone.snapshots().find(Workbench.JOB.id(), first).orElseThrow()))
                    .isEqualTo(contents.get(first));
        }

        assertThat(pair.thin(31).counts()).containsEntry("purgedSnapshots", 1L);
        assertThat(pair.packBytes()).isLessThan(200_000);
        assertReplicaRestores(second);
    }

    @Test
    void anUndeletionFollowsToo() {
        RandomId first = night();
        pair.fill();
        pair.primary.snapshots().trash(first, Pair.NOW);
        pair.thin(0);
        pair.primary.snapshots().undelete(first);

        assertThat(pair.fill().counts()).containsEntry("copiedBytes", 0L);
        pair.thin(31);

        assertReplicaRestores(first);
    }

    @Test
    void itsOwnRulesMayKeepMore() {
        pair.policy = Pair.policy(false, Map.of(Rule.LAST, 2));
        List<RandomId> nights = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            nights.add(night());
            pair.fill();
        }
        nights.forEach(pair.primary.snapshots()::purge);

        pair.thin(0);
        pair.thin(31);

        assertReplicaRestores(nights.get(2), nights.get(1));
    }

    @Test
    void itsOwnRulesMayKeepLessAndWhatTheyDropIsNotCopiedAgain() {
        pair.policy = Pair.policy(false, Map.of(Rule.LAST, 1));
        RandomId first = night();
        pair.fill();
        night();
        RandomId third = night();
        assertThat(pair.fill().counts()).containsEntry("copiedSnapshots", 1L);

        pair.thin(0);
        pair.thin(31);
        pair.fill();

        assertThat(pair.primary.repository().copies().of(first)).isEmpty();
        assertReplicaRestores(third);
    }

    @Test
    void aHoldFollows() {
        pair.policy = Pair.policy(false, Map.of(Rule.LAST, 1));
        RandomId held = night();
        pair.fill();
        RandomId newer = night();
        pair.primary.snapshots().setHold(held, new Snapshot.Hold("admin", Pair.NOW, null));
        pair.fill();
        pair.thin(0);
        assertReplicaRestores(newer, held);

        pair.primary.snapshots().setHold(held, null);
        pair.thin(0);

        assertReplicaRestores(newer);
    }

    @Test
    void aReplicaThatIsBehindKeepsItsNewest() {
        RandomId first = night();
        RandomId second = night();
        pair.fill();
        night();
        List.of(first, second).forEach(pair.primary.snapshots()::purge);

        pair.thin(0);
        pair.thin(31);

        assertReplicaRestores(second);
    }

    @Test
    void anArchiveKeepsEverything() {
        pair.policy = Pair.policy(true, Map.of());
        RandomId first = night();
        pair.fill();
        pair.primary.snapshots().purge(first);

        pair.thin(0);
        pair.thin(10_000);

        assertReplicaRestores(first);
    }

    @Test
    void aRecordThatThePrimaryHasLostIsNoDeletion() {
        RandomId first = night();
        pair.fill();
        pair.primary.store.names(ObjectKind.SNAPSHOT).forEach(pair.primary.store.objects::remove);

        assertThatThrownBy(() -> pair.thin(0)).isInstanceOf(DamagedException.class);

        assertReplicaRestores(first);
    }
}
