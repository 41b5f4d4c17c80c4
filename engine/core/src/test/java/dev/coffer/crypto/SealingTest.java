package dev.coffer.crypto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.encoding.RandomId;
import dev.coffer.error.DamagedException;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import java.util.List;
import java.util.Random;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;

class SealingTest {
    private final RandomGenerator random = new Random(1);
    private final Keyring keyring = Keyring.draw(random);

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
}
