package dev.coffer.crypto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.encoding.RandomId;
import dev.coffer.error.DamagedException;
import dev.coffer.store.MemoryStore;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import java.util.List;
import java.util.Random;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SealingTest {
    private final RandomGenerator random = new Random(1);
    private final Keyring keyring = Keyring.draw(random);
    private final MemoryStore store = new MemoryStore();

    @Test
    void aSegmentOpensOnlyInItsOwnPlace() {
        ObjectCipher cipher = keyring.newObject(ObjectKind.PACK, random);
        byte[] sealed = cipher.seal(44, new byte[] {1, 2});
        ObjectName name = cipher.name();
        Header header = cipher.header();
        List<ObjectCipher> others = List.of(
                keyring.cipher(ObjectName.pack(RandomId.draw(random)), header),
                keyring.cipher(name, new Header(ObjectKind.SNAPSHOT, header.keyNumber(), header.salt())),
                Keyring.decode(RandomId.draw(random), keyring.encode()).cipher(name, header));

        assertThat(keyring.cipher(name, header).open(44, sealed, 0, sealed.length))
                .containsExactly(1, 2);
        assertThatThrownBy(() -> cipher.open(45, sealed, 0, sealed.length)).isInstanceOf(DamagedException.class);
        for (ObjectCipher other : others) {
            assertThatThrownBy(() -> other.open(44, sealed, 0, sealed.length)).isInstanceOf(DamagedException.class);
        }
    }

    @Test
    void aPassphraseOpensItsSlotHoweverItsAccentsAreComposed() {
        ObjectName slot = writeSlot("caf\u00e9");

        assertThat(KeySlot.open(store, slot, keyring.repository(), "cafe\u0301")
                        .orElseThrow()
                        .encode())
                .isEqualTo(keyring.encode());
        assertThat(KeySlot.open(store, slot, keyring.repository(), "cafe")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {60, 64, 68})
    void aSlotThatAsksForTooMuchWorkIsRefusedBeforeAnyIsDone(int parameter) {
        ObjectName slot = writeSlot("secret");
        store.flipByte(slot, parameter);

        assertThatThrownBy(() -> KeySlot.open(store, slot, keyring.repository(), "secret"))
                .hasMessageContaining("out of bounds");
    }

    private ObjectName writeSlot(String passphrase) {
        KeySlot.write(store, keyring, passphrase, new Stretching(8, 1, 1), random);
        return store.names(ObjectKind.KEY).getFirst();
    }
}
