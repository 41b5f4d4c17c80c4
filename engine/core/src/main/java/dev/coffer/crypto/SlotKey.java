package dev.coffer.crypto;

import com.google.protobuf.ByteString;
import dev.coffer.encoding.RandomId;
import java.util.Arrays;

/** What Argon2id makes of a passphrase. It opens each later key file that still has its slot, at no further cost. */
public final class SlotKey {
    private final RandomId slot;
    private final Stretching stretching;
    private final Exchange exchange;
    private final KeyedHash prover;

    /** Slow. */
    public SlotKey(RandomId slot, Stretching stretching, String passphrase) {
        byte[] stretched = stretching.stretch(passphrase, slot.bytes(), 2 * Hkdf.KEY_BYTES);
        this.slot = slot;
        this.stretching = stretching;
        this.exchange = new Exchange(Arrays.copyOf(stretched, Hkdf.KEY_BYTES));
        this.prover = new KeyedHash(Arrays.copyOfRange(stretched, Hkdf.KEY_BYTES, stretched.length));
    }

    public RandomId slotId() {
        return slot;
    }

    public KeySlot slotFor(Keyring keyring) {
        return new KeySlot(slot, stretching, publicKey(), ByteString.copyFrom(keyring.idKeyUnder(prover)));
    }

    ByteString publicKey() {
        return exchange.publicKey();
    }

    Exchange exchange() {
        return exchange;
    }
}
