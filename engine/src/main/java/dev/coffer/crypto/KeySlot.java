package dev.coffer.crypto;

import dev.coffer.encoding.RandomId;
import dev.coffer.error.DamagedException;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import dev.coffer.store.Store;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** The keyring, sealed under one passphrase. */
public final class KeySlot {
    private static final int SEGMENT_POSITION = Header.BYTES + RandomId.BYTES + 3 * Integer.BYTES;
    private static final int MAX_BYTES = 64 << 10;

    private KeySlot() {}

    public static void write(
            Store store, Keyring keyring, String passphrase, Stretching stretching, RandomGenerator random) {
        ObjectName name = new ObjectName(ObjectKind.KEY, RandomId.draw(random));
        Header header = Header.draw(ObjectKind.KEY, 0, random);
        byte[] key = stretching.stretch(passphrase, header.salt().toByteArray());
        byte[] sealed =
                new ObjectCipher(key, keyring.repository(), name, header).seal(SEGMENT_POSITION, keyring.encode());
        ByteBuffer object = ByteBuffer.allocate(SEGMENT_POSITION + sealed.length)
                .put(header.bytes())
                .put(keyring.repository().bytes())
                .putInt(stretching.memoryKibibytes())
                .putInt(stretching.iterations())
                .putInt(stretching.lanes())
                .put(sealed);
        store.put(name, Payload.of(object.array()));
    }

    /** Empty if the slot is for another passphrase or repository. Damage to its segment looks the same. */
    public static Optional<Keyring> open(Store store, ObjectName name, RandomId repository, String passphrase) {
        byte[] object = store.read(name, 0, MAX_BYTES);
        Header.checkMagic(name, object, SEGMENT_POSITION);
        Header header = Header.parse(name, object);
        ByteBuffer fields = ByteBuffer.wrap(object).position(Header.BYTES);
        if (!RandomId.read(fields).equals(repository)) {
            return Optional.empty();
        }
        Stretching stretching = new Stretching(fields.getInt(), fields.getInt(), fields.getInt());
        ObjectCipher cipher =
                new ObjectCipher(stretching.stretch(passphrase, header.salt().toByteArray()), repository, name, header);
        byte[] keyring;
        try {
            keyring = cipher.open(SEGMENT_POSITION, object, SEGMENT_POSITION, fields.remaining());
        } catch (DamagedException wrongKey) {
            return Optional.empty();
        }
        return Optional.of(Keyring.decode(repository, keyring));
    }
}
