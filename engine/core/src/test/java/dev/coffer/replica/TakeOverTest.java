package dev.coffer.replica;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.Workbench;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.SetupException;
import dev.coffer.error.StorageException;
import dev.coffer.progress.Progress;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.store.MemoryStore;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Keys, and stores that are not this server's to fill. */
class TakeOverTest extends PairTest {
    private static final String NEW_PASSPHRASE = "a second passphrase";

    @Test
    void passphrasesAndKeysFollowAlsoWhileItIsAway() {
        RandomId first = night();
        pair.fill();
        RandomId old = pair.primary.repository().keys().inUse();
        pair.primary.repository().keys().add("second", NEW_PASSPHRASE);
        pair.close();
        pair.primary.passphrase = NEW_PASSPHRASE;
        pair.primary.repository().keys().remove(old);
        pair.primary.repository().keys().rotate();
        RandomId second = night();

        pair.fill();

        assertThat(pair.store.names(ObjectKind.KEY)).hasSize(1);
        try (Workbench alone = pair.alone()) {
            assertThatThrownBy(alone::repository).hasMessageContaining("Wrong passphrase");
            alone.passphrase = NEW_PASSPHRASE;
            assertThat(alone.repository().sealingKey()).isEqualTo(2);
            assertRestores(alone, second, first);
        }
    }

    @Test
    void aReplicaThatAServerHasTakenOverIsLeftAloneUntilItIsAdopted() {
        RandomId first = night();
        pair.fill();
        RandomId itsOwn;
        try (Workbench promoted = pair.alone()) {
            promoted.readOnly = false;
            promoted.repository();
            night();
            assertThatThrownBy(pair::fill).isInstanceOf(SetupException.class).hasMessageContaining("adopt");
            itsOwn = promoted.backUp(contents.get(first)).id();
            assertThat(promoted.list()).map(Stored::id).containsExactly(itsOwn, first);
        }

        pair.replica().adopt(new Progress());
        pair.fill();

        assertThat(pair.idsInReplica()).hasSize(3).contains(itsOwn);
    }

    @Test
    void keysThatOnlyTheReplicaHasAreNeverReplaced() {
        pair.fill();
        pair.primary.repository().keys().rotate();
        try (Workbench promoted = pair.alone()) {
            promoted.readOnly = false;
            promoted.repository().keys().rotate();
        }
        Set<ObjectName> before = Set.copyOf(pair.store.objects.keySet());

        assertThatThrownBy(() -> pair.replica().adopt(new Progress())).hasMessageContaining("sealing key");

        assertThat(pair.store.objects.keySet()).isEqualTo(before);
    }

    @Test
    void thePrimaryItselfIsRefused() {
        night();
        pair.store.objects.putAll(pair.primary.store.objects);

        assertThatThrownBy(() -> pair.replica().adopt(new Progress())).hasMessageContaining("own repository");
    }

    @Test
    void anotherRepositoryIsRefused() {
        try (Workbench stranger = pair.alone()) {
            stranger.readOnly = false;
            stranger.repository();
        }

        assertThatThrownBy(() -> pair.replica().adopt(new Progress())).hasMessageContaining("another repository");
    }

    @Test
    void aKeyIsNotUsedBeforeItsFileIsKnownToBeDurable() {
        MemoryStore store = pair.primary.store;
        Repository repository = pair.primary.repository();
        AtomicInteger keyPuts = new AtomicInteger();
        // The second put is the one with the new key. It lands, and the call after it fails.
        store.watcher = (operation, kind) -> {
            keyPuts.addAndGet(operation.equals("put") && kind == ObjectKind.KEY ? 1 : 0);
            if (keyPuts.get() > 2 || (keyPuts.get() == 2 && kind == ObjectKind.WRITER)) {
                keyPuts.set(operation.equals("put") ? 2 : keyPuts.get());
                throw new StorageException("The disk fails.");
            }
        };
        assertThatThrownBy(repository.keys()::rotate).isInstanceOf(StorageException.class);

        repository.findDamage();
        assertThat(repository.sealingKey()).isEqualTo(1);

        store.watcher = (operation, kind) -> {};
        repository.findDamage();
        assertThat(repository.sealingKey()).isEqualTo(2);
    }
}
