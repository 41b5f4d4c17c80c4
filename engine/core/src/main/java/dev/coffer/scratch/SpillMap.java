package dev.coffer.scratch;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.coffer.crypto.KeyedHash;
import dev.coffer.encoding.RandomId;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A map of any size. Past its allowance, values go to a spool, and a table on disk finds them. For one thread. */
public final class SpillMap implements AutoCloseable {
    private static final int ROW_OVERHEAD_BYTES = 160;

    private final Scratch scratch;
    private final Allowance allowance;
    private final KeyedHash keys;
    private final Map<ByteString, ByteString> recent = new HashMap<>();
    private final Spool values;
    private @Nullable AddressTable addresses;

    SpillMap(Scratch scratch, Allowance allowance, KeyedHash keys) {
        this.scratch = scratch;
        this.allowance = allowance;
        this.keys = keys;
        this.values = scratch.newSpool();
    }

    public Optional<ByteString> get(ByteString key) {
        ByteString value = recent.get(key);
        if (value != null || addresses == null) {
            return Optional.ofNullable(value);
        }
        return addresses
                .find(hash(key))
                .map(address -> UnsafeByteOperations.unsafeWrap(
                        values.items(address, values.end()).next()));
    }

    public void put(ByteString key, ByteString value) {
        recent.put(key, value);
        if (!allowance.grow(key.size() + value.size() + ROW_OVERHEAD_BYTES)) {
            spill();
        }
    }

    /** For use as a set. Returns whether the key is new. */
    public boolean add(byte[] key) {
        ByteString copy = ByteString.copyFrom(key);
        boolean isNew = get(copy).isEmpty();
        if (isNew) {
            put(copy, ByteString.EMPTY);
        }
        return isNew;
    }

    @Override
    public void close() {
        recent.clear();
        allowance.release();
        try (values) {
            if (addresses != null) {
                addresses.close();
            }
        }
    }

    private void spill() {
        AddressTable table = addresses == null ? new AddressTable(scratch) : addresses;
        addresses = table;
        recent.forEach((key, value) -> {
            table.put(hash(key), values.end());
            values.append(value.toByteArray());
        });
        recent.clear();
        allowance.release();
    }

    private RandomId hash(ByteString key) {
        return RandomId.read(ByteBuffer.wrap(keys.of(key.toByteArray())));
    }
}
