package dev.coffer.index;

import com.google.protobuf.ByteString;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksIterator;

/** The rows of the database and of an overlay, in the order of their keys. */
final class MergedRows {
    private final RocksIterator stored;
    private final Overlay overlay;
    private Map.@Nullable Entry<ByteString, Optional<ByteString>> change;
    private byte[] key = {};
    private byte[] value = {};

    MergedRows(RocksIterator stored, Overlay overlay, byte[] from) {
        this.stored = stored;
        this.overlay = overlay;
        this.change = overlay.rows().ceilingEntry(ByteString.copyFrom(from));
    }

    /** False at the end. */
    boolean advance() {
        while (change != null
                && (!stored.isValid() || Arrays.compareUnsigned(change.getKey().toByteArray(), stored.key()) <= 0)) {
            Optional<ByteString> changed = change.getValue();
            key = change.getKey().toByteArray();
            change = overlay.rows().higherEntry(change.getKey());
            if (stored.isValid() && Arrays.equals(key, stored.key())) {
                stored.next();
            }
            if (changed.isPresent()) {
                value = changed.get().toByteArray();
                return true;
            }
        }
        if (!stored.isValid()) {
            return false;
        }
        key = stored.key();
        value = stored.value();
        stored.next();
        return true;
    }

    byte[] key() {
        return key;
    }

    byte[] value() {
        return value;
    }
}
