package dev.coffer.cold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.error.FrozenException;
import dev.coffer.error.StorageException;
import dev.coffer.store.MemoryStore;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import dev.coffer.store.Store;
import dev.coffer.store.StoreContract;
import java.io.ByteArrayInputStream;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColdStoreTest extends StoreContract {
    private final MemoryStore memory = new MemoryStore();
    private final ColdStore store = new ColdStore(new FreezingStore(memory), true);
    private final ObjectName pack = newName(ObjectKind.PACK);
    private final Payload data = new Payload(
            10, () -> new ByteArrayInputStream("ab-----xyz".getBytes(UTF_8)), false, new Payload.Bulk(2, 7));

    @Override
    protected Store store() {
        return store;
    }

    @ParameterizedTest
    @CsvSource({"0, 2, ab", "1, 1, b", "7, 3, xyz", "8, 2147483647, yz", "12, 1, ''"})
    void readsWhatLiesOutsideTheBulk(long offset, int length, String expected) {
        store.put(pack, data);

        assertThat(store.read(pack, offset, length)).asString(UTF_8).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"0, 3", "2, 1", "6, 2", "0, 2147483647"})
    void refusesWhatTouchesTheBulk(long offset, int length) {
        store.put(pack, data);

        assertThatThrownBy(() -> store.read(pack, offset, length))
                .isInstanceOf(FrozenException.class)
                .hasMessageContaining("coffer recover thaw");
    }

    @Test
    void takesNoDamageToTheCopyForDamageToThePack() {
        store.put(pack, data);
        ObjectName table = WarmTable.of(pack);
        byte[] whole = memory.objects.get(table);

        for (int i = 0; i < whole.length; i++) {
            memory.objects.put(table, Arrays.copyOf(whole, i));
            assertThatThrownBy(() -> store.read(pack, 7, 3)).isInstanceOf(FrozenException.class);
            memory.objects.put(table, whole.clone());
            memory.flipByte(table, i);
            assertThatThrownBy(() -> store.read(pack, 7, 3)).isInstanceOf(FrozenException.class);
        }
    }

    @ParameterizedTest
    @CsvSource({"put, TABLE", "put, PACK", "delete, PACK", "delete, TABLE"})
    void leavesNoPackWithoutItsTableAndClearsStrayOnes(String failing, ObjectKind of) {
        ObjectName other = newName(ObjectKind.PACK);
        store.put(other, data);
        memory.watcher = (operation, kind) -> {
            if (operation.equals(failing) && kind == of) {
                throw new StorageException("Crashed.");
            }
        };
        assertThatThrownBy(() -> {
                    store.put(pack, data);
                    store.delete(pack);
                })
                .hasMessage("Crashed.");
        memory.watcher = (operation, kind) -> {};

        store.discardUnfinished();

        assertThat(memory.names(ObjectKind.TABLE))
                .contains(WarmTable.of(other))
                .containsExactlyInAnyOrderElementsOf(memory.names(ObjectKind.PACK).stream()
                        .map(WarmTable::of)
                        .toList());
    }

    @Test
    void keepsTheTableOfAPutThatAnotherStartOvertakes() {
        memory.watcher = (operation, kind) -> {
            if (operation.equals("put") && kind == ObjectKind.PACK) {
                store.discardUnfinished();
            }
        };

        store.put(pack, data);

        assertThat(store.read(pack, 7, 3)).asString(UTF_8).isEqualTo("xyz");
    }
}
