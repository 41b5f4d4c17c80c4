package dev.coffer.replica;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.cold.ColdStore;
import dev.coffer.cold.FreezingStore;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.NoSpaceException;
import dev.coffer.progress.Progress;
import dev.coffer.store.MemoryStore;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.verify.Depth;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RefillTest extends PairTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void repairBringsBackWhicheverPackIsLost(boolean withTheState) {
        RandomId first = night();
        RandomId second = night();
        pair.fill();
        MemoryStore store = pair.primary.store;
        List<ObjectName> packs = store.names(ObjectKind.PACK);
        assertThat(packs).hasSize(4);

        for (ObjectName pack : packs.reversed()) {
            store.objects.remove(pack);
            if (withTheState) {
                pair.close();
                pair.primary.loseState();
            }
            Progress repair = pair.repair();

            assertThat(repair.problems().first()).isEmpty();
            assertThat(repair.counts().get("fetchedBytes")).isPositive();
            assertThat(pair.primary.repository().knownDamage()).isZero();
            assertRestores(pair.primary, second, first);
        }
    }

    @Test
    void repairBringsBackEveryPackAfterThePrimaryHasRepacked() {
        RandomId first = night();
        RandomId second = night();
        pair.fill();
        pair.primary.snapshots().purge(first);
        pair.primary.reclaim();
        pair.primary.store.names(ObjectKind.PACK).forEach(pair.primary.store.objects::remove);

        assertThat(pair.repair().problems().first()).isEmpty();

        assertRestores(pair.primary, second);
    }

    @Test
    void aPackThatIsDamagedInPartGoesWithTheNextReclaim() {
        RandomId first = night();
        pair.fill();
        ObjectName pack = pair.primary.store.names(ObjectKind.PACK).getFirst();
        pair.primary.store.flipByte(pack, 1000);

        assertThat(pair.repair().problems().first()).isEmpty();
        pair.primary.reclaim();

        assertThat(pair.primary.store.objects).doesNotContainKey(pack);
        assertThat(pair.primary.repository().knownDamage()).isZero();
        assertRestores(pair.primary, first);
    }

    @Test
    void aPackThatNoReplicaMakesUpForIsNotGivenUp() {
        pair.fill();
        RandomId first = night();
        ObjectName pack = pair.primary.store.names(ObjectKind.PACK).getFirst();
        byte[] bytes = pair.primary.store.objects.remove(pack);

        assertThat(pair.repair().problems().first()).singleElement().asString().contains(pack.path());

        pair.primary.store.objects.put(pack, bytes);
        assertRestores(pair.primary, first);
    }

    @Test
    void repairHasAColdArchiveThawedAndFetchesLater() {
        FreezingStore archive = new FreezingStore(pair.store);
        pair.front = new ColdStore(archive, true);
        RandomId first = night();
        RandomId second = night();
        pair.fill();
        pair.primary.store.names(ObjectKind.PACK).forEach(pair.primary.store.objects::remove);

        assertThat(pair.repair().notices().first()).asString().contains("being thawed");
        archive.letHoursPass();

        assertThat(pair.repair().problems().first()).isEmpty();
        assertRestores(pair.primary, second, first);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void repairReadsWhicheverCopyIsThawed(int thawed) {
        FreezingStore archive = new FreezingStore(pair.store);
        pair.front = new ColdStore(archive, true);
        RandomId first = night();
        pair.fill();
        ObjectName hidden = pair.store.names(ObjectKind.PACK).getFirst();
        byte[] bytes = pair.store.objects.remove(hidden);
        RandomId second = backUp(contents.get(first));
        pair.fill();
        pair.store.objects.put(hidden, bytes);
        assertThat(archive.cold).hasSize(2);
        archive.cold.remove(List.copyOf(archive.cold.keySet()).get(thawed));
        pair.primary.store.names(ObjectKind.PACK).forEach(pair.primary.store.objects::remove);

        assertThat(pair.repair().problems().first()).isEmpty();

        assertRestores(pair.primary, second, first);
    }

    @Test
    void aCopyThatStaysDamagedDoesNotCountAndIsMadeAgain() {
        RandomId first = night();
        pair.fill();
        pair.store.objects.remove(pair.store.names(ObjectKind.PACK).getFirst());
        pair.store.watcher = (operation, kind) -> {
            if (operation.equals("put") && kind == ObjectKind.PACK) {
                throw new NoSpaceException("The disk is full.");
            }
        };

        pair.replica().check(Depth.STRUCTURE, new Progress());
        assertThat(pair.primary.repository().copies().of(first)).isEmpty();

        pair.store.watcher = (operation, kind) -> {};
        pair.fill();
        pair.thin(0);
        assertThat(pair.primary.repository().copies().of(first)).containsExactly("far");
        assertReplicaRestores(first);
    }

    @Test
    void aReplicaIsRepairedFromThePrimary() {
        RandomId first = night();
        RandomId second = night();
        pair.fill();
        pair.store.objects.remove(pair.store.names(ObjectKind.PACK).getFirst());
        pair.store.names(ObjectKind.SNAPSHOT).forEach(pair.store.objects::remove);
        Progress progress = new Progress();

        pair.replica().check(Depth.STRUCTURE, progress);

        assertThat(progress.problems().first()).isEmpty();
        assertReplicaRestores(second, first);
    }
}
