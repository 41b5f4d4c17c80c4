package dev.coffer.repository;

import com.google.protobuf.ByteString;
import dev.coffer.crypto.Descriptor;
import dev.coffer.crypto.Header;
import dev.coffer.crypto.KeyFile;
import dev.coffer.crypto.Keyring;
import dev.coffer.crypto.SealedObject;
import dev.coffer.error.DamagedException;
import dev.coffer.error.TooNewException;
import dev.coffer.pack.PackTable;
import dev.coffer.store.Content;
import dev.coffer.store.ObjectName;

/** Whether a whole object is as a server of this repository wrote it. */
final class Authenticity {
    private static final int MAX_SMALL_BYTES = 1 << 20;

    private Authenticity() {}

    /**
     * Returns if it is. A key file is taken by its checksum, since one for other passphrases need not open here.
     *
     * @throws DamagedException if it is not
     * @throws TooNewException if this server cannot tell
     */
    static void check(ObjectName name, Content object, Keyring keyring) {
        switch (name.kind()) {
            case DESCRIPTOR -> {
                byte[] bytes = whole(name, object);
                var unused = Descriptor.parse(bytes);
                Descriptor.verify(bytes, keyring);
            }
            case KEY -> {
                var unused = new KeyFile(name, whole(name, object));
            }
            case PACK -> {
                requireKey(name, object, keyring);
                var unused = PackTable.authenticate(name, object, keyring);
            }
            default -> {
                requireKey(name, object, keyring);
                var unused = new SealedObject(name, ByteString.copyFrom(whole(name, object))).open(keyring);
            }
        }
    }

    /** What looks like damage here may be the loss of the newest key file, which a copy can make good. */
    private static void requireKey(ObjectName name, Content object, Keyring keyring) {
        int key = Header.parse(name, object.read(0, Header.BYTES)).keyNumber();
        if (key > keyring.sealingKey()) {
            throw new TooNewException(
                    "%s names sealing key %d, which is newer than this server's keys.".formatted(name, key));
        }
    }

    private static byte[] whole(ObjectName name, Content object) {
        if (object.size() > MAX_SMALL_BYTES) {
            throw new DamagedException("%s has %d bytes, which none of its kind has.".formatted(name, object.size()));
        }
        return object.read(0, MAX_SMALL_BYTES);
    }
}
