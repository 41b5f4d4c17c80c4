package dev.coffer.repository;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.Samples;
import dev.coffer.WithWorkbench;
import dev.coffer.Workbench;
import dev.coffer.crypto.KeyFile;
import dev.coffer.crypto.Passphrase;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.ConflictException;
import dev.coffer.error.DamagedException;
import dev.coffer.error.InvalidInputException;
import dev.coffer.error.LimitException;
import dev.coffer.error.NotFoundException;
import dev.coffer.error.ReadOnlyException;
import dev.coffer.error.StorageException;
import dev.coffer.parity.ParityStore;
import dev.coffer.records.Stored;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.store.MemoryStore;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import dev.coffer.store.Store;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeysTest extends WithWorkbench {
    private static final String ALICE = "alice's long passphrase";
    private static final String BOB = "bob's long passphrase";

    private final byte[] before = Samples.noise(1, 1000);
    private final byte[] after = Samples.noise(2, 1000);
    private int servers;

    @Test
    void everyPassphraseOpensWhatIsSealedAfterARotationAndChunksAreStillShared() {
        bench.backUp(before);
        keys().add("Alice", ALICE);
        keys().rotate();
        bench.backUp(after);
        long packBytes = bench.packBytes();
        bench.backUp(before);

        assertThat(bench.packBytes()).isEqualTo(packBytes);
        assertThat(bench.repository().sealingKey()).isEqualTo(2);
        assertThat(bench.store.names(ObjectKind.KEY)).hasSize(1);
        assertRestores(bench.store, ALICE, before, after, before);
        assertRestores(bench.store, Workbench.PASSPHRASE, before, after, before);
    }

    @Test
    void aRemovedPassphraseWithItsOldKeyFileGetsNoNewKey() {
        bench.backUp(before);
        RandomId bob = keys().add("Bob", BOB).slot().id();
        Map<ObjectName, byte[]> old = keyFiles();
        keys().remove(bob);
        // The store puts the old file back, hoping that the next key is sealed to it.
        bench.store.objects.keySet().removeAll(keyFiles().keySet());
        bench.store.objects.putAll(old);
        keys().rotate();
        bench.backUp(after);

        assertThatThrownBy(() -> Unlocked.open(bench.store, BOB)).hasMessageStartingWith("Wrong passphrase");
        bench.store.objects.keySet().removeAll(keyFiles().keySet());
        bench.store.objects.putAll(old);
        try (Workbench thief = server(bench.store, BOB, true)) {
            assertThat(thief.list()).extracting(thief::restore).containsExactly(before);
            assertThat(thief.repository().sealingKey()).isEqualTo(1);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"add", "remove", "rotate"})
    void aCrashAtAnyStepLeavesEveryValidPassphraseWorking(String change) {
        bench.backUp(before);
        keys().add("Alice", ALICE);
        RandomId bob = keys().add("Bob", BOB).slot().id();
        boolean crashed = true;
        int step = 0;
        for (; crashed; step++) {
            MemoryStore store = new MemoryStore();
            store.objects.putAll(bench.store.objects);
            try (Workbench server = server(store, Workbench.PASSPHRASE, false)) {
                Keys keys = server.repository().keys();
                AtomicInteger left = new AtomicInteger(step);
                store.watcher = (operation, kind) -> {
                    if (left.getAndDecrement() <= 0) {
                        throw new StorageException("crash");
                    }
                };
                try {
                    switch (change) {
                        case "add" -> keys.add("Carol", "carol's long passphrase");
                        case "remove" -> keys.remove(bob);
                        default -> keys.rotate();
                    }
                    crashed = false;
                } catch (StorageException | DamagedException e) {
                    assertThat(e).hasMessageContaining("crash");
                }
                // A store that comes back finds the server still running.
                store.watcher = (operation, kind) -> {};
                server.backUp(after);
            }
            assertThat(Unlocked.open(store, Workbench.PASSPHRASE).file().name())
                    .isEqualTo(Unlocked.open(store, ALICE).file().name());
            try (Workbench next = server(store, ALICE, false)) {
                assertThat(next.list()).extracting(next::restore).containsExactly(after, before);
                assertThat(next.repository().knownDamage()).isZero();
                assertThat(store.names(ObjectKind.KEY)).hasSize(1);
            }
        }
        assertThat(step).isGreaterThan(8);
    }

    @Test
    void aDisplacedServersLateWriteLosesToItsSuccessors() {
        bench.backUp(before);
        AtomicInteger puts = new AtomicInteger();
        bench.store.watcher = (operation, kind) -> {
            if (operation.equals("put") && kind == ObjectKind.KEY && puts.incrementAndGet() == 2) {
                try (Workbench successor = server(bench.store, Workbench.PASSPHRASE, false)) {
                    successor.repository().keys().rotate();
                    successor.backUp(after);
                }
            }
        };

        assertThatThrownBy(keys()::rotate).isInstanceOf(ReadOnlyException.class);

        assertThat(bench.store.names(ObjectKind.KEY)).hasSize(2);
        assertRestores(bench.store, Workbench.PASSPHRASE, after, before);
        assertThat(bench.repository().refresh()).isTrue();
        assertThat(bench.restore(bench.list().getFirst())).isEqualTo(after);
    }

    @Test
    void aReadOnlyServerPicksANewKeyUpAndChangesNone() {
        keys().add("Alice", ALICE);
        try (Workbench reader = server(bench.store, ALICE, true)) {
            assertThatThrownBy(reader.repository().keys()::rotate).isInstanceOf(ReadOnlyException.class);
            // The rotation comes just after the reader has looked at the keys.
            bench.store.watcher = (operation, kind) -> {
                if (kind == ObjectKind.SETTING) {
                    bench.store.watcher = (any, anyKind) -> {};
                    keys().rotate();
                    bench.backUp(after);
                }
            };

            assertThat(reader.repository().refresh()).isTrue();

            assertThat(reader.restore(reader.list().getFirst())).isEqualTo(after);
            assertThat(reader.repository().knownDamage()).isZero();
        }
    }

    @Test
    void changesThatKeepFailingPileNoFilesUp() {
        Keys keys = keys();
        bench.store.watcher = (operation, kind) -> {
            if (operation.equals("delete")) {
                throw new StorageException("locked");
            }
        };
        for (int i = 0; i < 10; i++) {
            assertThatThrownBy(keys::rotate).hasMessage("locked");
        }
        assertThat(bench.store.names(ObjectKind.KEY)).hasSize(3);
    }

    @Test
    void aRepairWritesALostOrGarbledKeyFileAgain() {
        Stored<Snapshot> snapshot = bench.backUp(before);
        for (Runnable mishap : List.<Runnable>of(
                () -> bench.store.objects.keySet().removeAll(keyFiles().keySet()),
                () -> bench.store.flipByte(bench.store.names(ObjectKind.KEY).getFirst(), 100))) {
            mishap.run();
            assertThatThrownBy(() -> Unlocked.open(bench.store, Workbench.PASSPHRASE))
                    .hasMessageContaining("no readable key file");
            assertThat(bench.repository().findDamage()).isEmpty();
            assertThat(bench.repository().knownDamage()).isOne();

            bench.repository().repair(mender -> {});

            assertThat(bench.repository().knownDamage()).isZero();
            assertRestores(bench.store, Workbench.PASSPHRASE, bench.restore(snapshot));
        }
    }

    @Test
    void anyGarbledByteOfTheDescriptorOrKeyFileHealsFromItsSpare() {
        RandomId id = bench.repository().id();
        MemoryStore disk = new MemoryStore();
        Store store = ParityStore.over(disk, true);
        bench.store.objects.forEach((name, bytes) -> store.put(name, Payload.of(bytes)));
        for (ObjectName name :
                List.of(ObjectName.DESCRIPTOR, disk.names(ObjectKind.KEY).getFirst())) {
            for (int position = 0; position < disk.objects.get(name).length; position++) {
                disk.flipByte(name, position);
                assertThat(Unlocked.open(ParityStore.over(disk, false), Workbench.PASSPHRASE)
                                .descriptor()
                                .id())
                        .isEqualTo(id);
                disk.flipByte(name, position);
            }
        }
    }

    @Test
    void whatPastingAddsIsNoPartOfAPassphrase() {
        keys().add(" Alice\n", "\uFEFF " + ALICE + "\u00a0\r\n");

        assertThat(keys().passphrases()).extracting(Passphrase::name).containsExactly("", "Alice");
        assertThat(Unlocked.open(bench.store, ALICE).key().slotId())
                .isEqualTo(Unlocked.open(bench.store, ALICE + " \n").key().slotId());
        assertThatThrownBy(() -> keys().add("Again", ALICE)).hasMessageContaining("already");
        assertThatThrownBy(() -> keys().add("Alice", BOB)).isInstanceOf(ConflictException.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "elevenchars", "   padded     ", "two lines of\na passphrase", "not read as UTF-8: \uFFFD"})
    void refusesAPassphraseThatIsShortOrCannotBeTyped(String text) {
        assertThatThrownBy(() -> keys().add("Alice", text)).isInstanceOf(InvalidInputException.class);
    }

    @Test
    void theOneInUseStaysAndTheNumberIsLimited() {
        assertThatThrownBy(() -> keys().remove(keys().inUse())).isInstanceOf(ConflictException.class);
        assertThatThrownBy(() -> keys().remove(new RandomId(1, 2))).isInstanceOf(NotFoundException.class);
        for (int i = 1; i < 16; i++) {
            keys().add("\uD83D\uDD11".repeat(98) + i, ALICE + i);
        }
        assertThatThrownBy(() -> keys().add("Bob", BOB)).isInstanceOf(LimitException.class);
        int roomForKeys = 1000 * 40;
        assertThat(keyFiles().values())
                .singleElement()
                .satisfies(file -> assertThat(file.length + roomForKeys).isLessThan(KeyFile.MAX_BYTES));
    }

    private Keys keys() {
        return bench.repository().keys();
    }

    private Map<ObjectName, byte[]> keyFiles() {
        Map<ObjectName, byte[]> files = new HashMap<>(bench.store.objects);
        files.keySet().removeIf(name -> name.kind() != ObjectKind.KEY);
        return files;
    }

    private Workbench server(MemoryStore store, String passphrase, boolean readOnly) {
        servers++;
        Workbench server = new Workbench(folder.resolve("state-" + servers), store, 100L + servers);
        server.passphrase = passphrase;
        server.readOnly = readOnly;
        return server;
    }

    private void assertRestores(MemoryStore store, String passphrase, byte[]... newestFirst) {
        try (Workbench reader = server(store, passphrase, true)) {
            assertThat(reader.list()).extracting(reader::restore).containsExactly(newestFirst);
        }
    }
}
