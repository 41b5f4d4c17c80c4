package dev.coffer.records;

import dev.coffer.crypto.Keyring;
import dev.coffer.crypto.SealedObject;
import dev.coffer.encoding.Json;
import dev.coffer.encoding.RandomId;
import dev.coffer.index.ListPosition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One version of a record, as it is stored.
 *
 * @param order the sequence number of the record's first version
 * @param value null if the record was deleted, which is written down since absence would prove nothing
 */
record Version(
        RandomId id,
        String type,
        long sequence,
        long order,
        List<String> lists,
        @Nullable Object value) {
    static Version open(SealedObject object, Keyring keyring) {
        return Json.decode(object.open(keyring), Version.class);
    }

    ListPosition position() {
        return new ListPosition(order, id);
    }
}
