package dev.coffer.records;

import dev.coffer.encoding.RandomId;
import dev.coffer.store.ObjectKind;
import java.util.List;

/**
 * A record that is written before the records of deletions are cleared away. A server that reads a new one was not
 * there for all of them, so what it finds gone since was deleted, not lost.
 */
record Horizon() {
    static final RandomId ID = new RandomId(0, 1);
    static final RecordType<Horizon> TYPE =
            new RecordType<>(ObjectKind.SETTING, "horizon", Horizon.class, horizon -> List.of());
}
