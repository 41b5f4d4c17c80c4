package dev.coffer.remote.s3;

import dev.coffer.store.ObjectName;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.SequencedMap;

/** What is known of the objects that were used last, to save a request for each. Safe for many threads. */
final class Recent<T> {
    private static final int MAX_OBJECTS = 50_000;

    private final SequencedMap<ObjectName, T> values = new LinkedHashMap<>(16, 0.75f, true);

    synchronized Optional<T> get(ObjectName name) {
        return Optional.ofNullable(values.get(name));
    }

    synchronized void put(ObjectName name, T value) {
        values.put(name, value);
        if (values.size() > MAX_OBJECTS) {
            values.pollFirstEntry();
        }
    }

    synchronized void forget(ObjectName name) {
        values.remove(name);
    }
}
