package dev.coffer.parity;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.coffer.encoding.RandomId;
import dev.coffer.error.DamagedException;
import dev.coffer.error.NoSpaceException;
import dev.coffer.error.NotFoundException;
import dev.coffer.error.StorageException;
import dev.coffer.store.MemoryStore;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import dev.coffer.store.Store;
import dev.coffer.store.StoreContract;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParityStoreTest extends StoreContract {
    private static final ObjectName RECORD = new ObjectName(ObjectKind.SNAPSHOT, new RandomId(1, 2));
    private static final byte[] BYTES = "abc".getBytes(US_ASCII);

    private final MemoryStore below = new MemoryStore();
    private final ParityStore store = ParityStore.over(below, true);

    @Override
    protected Store store() {
        return store;
    }

    @Test
    void writesTheExampleOfTheFormat() {
        store.put(ObjectName.DESCRIPTOR, Payload.of(BYTES));

        assertThat(HexFormat.of().formatHex(below.objects.get(ObjectName.DESCRIPTOR.spare())))
                .isEqualTo("434f46464552520100000003000000030000000100000001352441c2352441c2552f69b3616263");
    }

    @Test
    void aLostObjectIsListedAndReadWithoutAWrite() {
        store.put(RECORD, Payload.of(BYTES));
        below.objects.remove(RECORD);

        assertThat(list(ObjectKind.SNAPSHOT)).containsExactly(new Store.Listed(RECORD, 3));
        assertThat(store.size(RECORD)).hasValue(3);
        assertThat(store.read(RECORD, 1, 5)).asString(US_ASCII).isEqualTo("bc");
        assertThat(store.ailing().healedReads()).isOne();
        assertThat(store.ailing().count()).isOne();
        assertThat(below.objects).containsOnlyKeys(RECORD.spare());
    }

    @Test
    void aLostRecordWhoseSpareIsDamagedDoesNotPassForDeleted() {
        store.put(RECORD, Payload.of(BYTES));
        below.objects.remove(RECORD);
        below.flipByte(RECORD.spare(), 10);

        assertThat(list(ObjectKind.SNAPSHOT)).hasSize(1);
        assertThatThrownBy(() -> store.read(RECORD, 0, 5)).isInstanceOf(DamagedException.class);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void noCrashLeavesASpareAlone(int calls) {
        crashAfter(calls);
        var unused = catchThrowable(() -> store.put(RECORD, Payload.of(BYTES)));
        assertThat(below.objects.keySet()).isNotEqualTo(Set.of(RECORD.spare()));

        crashAfter(Integer.MAX_VALUE);
        store.put(RECORD, Payload.of(BYTES));
        crashAfter(calls);
        assertThatThrownBy(() -> store.delete(RECORD)).isInstanceOf(StorageException.class);
        assertThat(below.objects.keySet()).isNotEqualTo(Set.of(RECORD.spare()));
    }

    @Test
    void aSpareThatArrivesAfterAnotherServersDeleteIsTakenBack() {
        below.watcher = (operation, kind) -> {
            if (operation.equals("put") && kind.isSpare()) {
                ParityStore.over(below, true).delete(RECORD);
            }
        };

        store.put(RECORD, Payload.of(BYTES));

        assertThat(below.objects).isEmpty();
    }

    @Test
    void aPutSucceedsWithoutRoomForItsSpare() {
        below.watcher = (operation, kind) -> {
            if (operation.equals("put") && kind.isSpare()) {
                throw new NoSpaceException("Full.");
            }
        };

        store.put(RECORD, Payload.of(BYTES));

        assertThat(store.ailing().count()).isOne();
        assertThat(store.examine(RECORD)).isEqualTo(Store.Condition.NO_SPARE);
    }

    @Test
    void whenTurnedOffItWritesNoSparesButUsesAndDeletesThem() {
        store.put(RECORD, Payload.of(BYTES));
        below.objects.remove(RECORD);
        Store off = ParityStore.over(below, false);

        assertThat(off.read(RECORD, 0, 5)).isEqualTo(BYTES);
        off.delete(RECORD);
        assertThatThrownBy(() -> off.examine(RECORD)).isInstanceOf(NotFoundException.class);
        off.put(RECORD, Payload.of(BYTES));
        assertThat(off.examine(RECORD)).isEqualTo(Store.Condition.SOUND);
        assertThat(below.objects).containsOnlyKeys(RECORD);
    }

    @Test
    void aSpareOfOtherBytesNeverReplacesAnObjectThatIsRight() {
        store.put(RECORD, Payload.of(new byte[] {1, 2, 3}));
        below.put(RECORD, Payload.of(BYTES));

        Store.Mended mended = store.mend(RECORD, content -> {
            if (!Arrays.equals(content.read(0, 5), BYTES)) {
                throw new DamagedException("Wrong bytes.");
            }
        });

        assertThat(mended).isEqualTo(Store.Mended.SPARE);
        assertThat(below.objects.get(RECORD)).isEqualTo(BYTES);
        assertThat(store.examine(RECORD)).isEqualTo(Store.Condition.SOUND);
    }

    private void crashAfter(int calls) {
        AtomicInteger left = new AtomicInteger(calls);
        below.watcher = (operation, kind) -> {
            if (left.getAndDecrement() <= 0) {
                throw new StorageException("Crashed.");
            }
        };
    }
}
