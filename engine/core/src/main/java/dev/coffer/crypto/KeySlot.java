package dev.coffer.crypto;

import com.google.protobuf.ByteString;
import dev.coffer.encoding.FieldWriter;
import dev.coffer.encoding.Fields;
import dev.coffer.encoding.RandomId;
import java.util.Optional;

/**
 * One passphrase's way into a repository. It holds no secret, and is all that it takes to hand that passphrase a keyring.
 *
 * @param id is the salt too
 * @param proof ties the passphrase to the id key, since anybody could seal a keyring of their own to the public key
 */
public record KeySlot(RandomId id, Stretching stretching, ByteString publicKey, ByteString proof) {
    private static final int ID = 1;
    private static final int MEMORY = 2;
    private static final int ITERATIONS = 3;
    private static final int LANES = 4;
    private static final int PUBLIC_KEY = 5;
    private static final int PROOF = 6;

    /** Slow. Empty for any passphrase but this slot's. */
    public Optional<SlotKey> unlock(String passphrase) {
        return Optional.of(new SlotKey(id, stretching, passphrase))
                .filter(key -> key.publicKey().equals(publicKey));
    }

    static KeySlot decode(Fields fields) {
        return new KeySlot(
                RandomId.read(Fields.exactly(RandomId.BYTES, fields.bytes(ID))),
                new Stretching(
                        fields.integer(MEMORY, 0, Integer.MAX_VALUE),
                        fields.integer(ITERATIONS, 0, Integer.MAX_VALUE),
                        fields.integer(LANES, 0, Integer.MAX_VALUE)),
                ByteString.copyFrom(Fields.exactly(Hkdf.KEY_BYTES, fields.bytes(PUBLIC_KEY))),
                fields.bytes(PROOF));
    }

    FieldWriter encode() {
        return new FieldWriter()
                .bytes(ID, id.bytes())
                .number(MEMORY, stretching.memoryKibibytes())
                .number(ITERATIONS, stretching.iterations())
                .number(LANES, stretching.lanes())
                .bytes(PUBLIC_KEY, publicKey)
                .bytes(PROOF, proof);
    }
}
