package dev.coffer.crypto;

import com.google.protobuf.ByteString;
import dev.coffer.encoding.FieldWriter;
import dev.coffer.encoding.Fields;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.DamagedException;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/** A repository's secrets. Sealing keys can be added; the id key and gear seed never change. */
public final class Keyring {
    private static final int SEALING_KEY = 1;
    private static final int ID_KEY = 2;
    private static final int GEAR_SEED = 3;
    private static final int KEY_NUMBER = 1;
    private static final int KEY_SECRET = 2;

    private final RandomId repository;
    private volatile NavigableMap<Integer, byte[]> sealingKeys;
    private volatile Runnable lookForKeys = () -> {};
    private final byte[] idKey;
    private final byte[] gearSeed;

    private Keyring(RandomId repository, Map<Integer, byte[]> sealingKeys, byte[] idKey, byte[] gearSeed) {
        this.repository = repository;
        this.sealingKeys = new TreeMap<>(sealingKeys);
        this.idKey = idKey;
        this.gearSeed = gearSeed;
    }

    public static Keyring draw(RandomGenerator random) {
        return new Keyring(RandomId.draw(random), Map.of(1, drawKey(random)), drawKey(random), drawKey(random));
    }

    static Keyring decode(RandomId repository, byte[] encoded) {
        Fields fields = Fields.parse(encoded);
        Map<Integer, byte[]> sealingKeys = new HashMap<>();
        for (Fields key : fields.repeated(SEALING_KEY, Function.identity())) {
            sealingKeys.put(key.integer(KEY_NUMBER, 1, Integer.MAX_VALUE), decodeKey(key.bytes(KEY_SECRET)));
        }
        if (sealingKeys.isEmpty()) {
            throw new DamagedException("The keyring has no sealing key.");
        }
        return new Keyring(
                repository, sealingKeys, decodeKey(fields.bytes(ID_KEY)), decodeKey(fields.bytes(GEAR_SEED)));
    }

    byte[] encode() {
        FieldWriter out = new FieldWriter();
        sealingKeys.forEach((number, secret) -> out.bytes(
                SEALING_KEY,
                new FieldWriter()
                        .number(KEY_NUMBER, number)
                        .bytes(KEY_SECRET, secret)
                        .toBytes()));
        return out.bytes(ID_KEY, idKey).bytes(GEAR_SEED, gearSeed).toBytes();
    }

    public RandomId repository() {
        return repository;
    }

    /** The number of the key that seals new objects. */
    public int sealingKey() {
        return sealingKeys.lastKey();
    }

    /** A copy with one more sealing key. Nothing is sealed with that until this keyring {@link #learn}s it. */
    public Keyring rotated(RandomGenerator random) {
        NavigableMap<Integer, byte[]> keys = new TreeMap<>(sealingKeys);
        keys.put(keys.lastKey() + 1, drawKey(random));
        return new Keyring(repository, keys, idKey, gearSeed);
    }

    /** The same secrets, for a replica. */
    public Keyring copyFor(RandomId replica) {
        return new Keyring(replica, sealingKeys, idKey, gearSeed);
    }

    /** Whether this has every sealing key of another. */
    public boolean includes(Keyring other) {
        return other.sealingKeys.entrySet().stream()
                .allMatch(key -> MessageDigest.isEqual(key.getValue(), sealingKeys.get(key.getKey())));
    }

    /** Takes over the sealing keys of a later keyring. Only who knows every key of this one can have made that. */
    public synchronized void learn(Keyring later) {
        if (!later.includes(this)) {
            throw new DamagedException("The store's newest key file lacks sealing keys that this server has.");
        }
        sealingKeys = later.sealingKeys;
    }

    /** Sets what to do about an object whose key is unknown, before it counts as damaged. Another server may have rotated. */
    public void onUnknownKey(Runnable lookForKeys) {
        this.lookForKeys = lookForKeys;
    }

    byte[] idKeyUnder(KeyedHash hash) {
        return hash.of(idKey);
    }

    /** The cipher for a new object, with a fresh name and salt. */
    public ObjectCipher newObject(ObjectKind kind, RandomGenerator random) {
        return cipher(new ObjectName(kind, RandomId.draw(random)), Header.draw(kind, sealingKeys.lastKey(), random));
    }

    public ObjectCipher cipher(ObjectName name, Header header) {
        if (!sealingKeys.containsKey(header.keyNumber())) {
            lookForKeys.run();
        }
        byte[] sealingKey = sealingKeys.get(header.keyNumber());
        if (sealingKey == null) {
            throw new DamagedException(
                    "%s names sealing key %d, which the keyring lacks.".formatted(name, header.keyNumber()));
        }
        return new ObjectCipher(sealingKey, repository, name, header);
    }

    public KeyedHash chunkIds() {
        return new KeyedHash(idKey);
    }

    /** A hash whose key serves this purpose alone, and is the same on every server of the repository. */
    public KeyedHash hashFor(String purpose) {
        return new KeyedHash(Hkdf.derive(idKey, purpose, Hkdf.KEY_BYTES));
    }

    /** Like {@link #hashFor}, but it changes with each rotation, and so is unknown to a passphrase that was removed before. */
    public KeyedHash currentHashFor(String purpose) {
        return new KeyedHash(Hkdf.derive(sealingKeys.lastEntry().getValue(), purpose, Hkdf.KEY_BYTES));
    }

    public long[] gearTable() {
        long[] gear = new long[256];
        ByteBuffer.wrap(Hkdf.derive(gearSeed, "coffer gear", gear.length * Long.BYTES))
                .asLongBuffer()
                .get(gear);
        return gear;
    }

    static byte[] drawKey(RandomGenerator random) {
        byte[] key = new byte[Hkdf.KEY_BYTES];
        random.nextBytes(key);
        return key;
    }

    static byte[] decodeKey(ByteString value) {
        return ByteString.copyFrom(Fields.exactly(Hkdf.KEY_BYTES, value)).toByteArray();
    }
}
