package dev.coffer.coordination;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.coffer.encoding.RandomId;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;

/** What one node tells the others. It passes through etcd, so it has ids and numbers, and never a name or content. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
public sealed interface Change {
    /** A pack, a record's object or a key file is durable. */
    record ObjectStored(ObjectName name, long size) implements Change {}

    record PackRemoved(RandomId pack) implements Change {}

    /** The store has no object of a deleted record any more, up to its deletion's sequence number. */
    record RecordRemoved(ObjectKind kind, RandomId id, long sequence) implements Change {}

    record Reclaimed() implements Change {}

    /** A place in a pack was found damaged, or sound again. */
    record DamageMarked(RandomId pack, int position, boolean damaged) implements Change {}

    /** For whatever runs on the engine, which only passes it on. */
    record Note(String topic, RandomId id) implements Change {}
}
