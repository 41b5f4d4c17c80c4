package dev.coffer.cache;

import dev.coffer.encoding.RandomId;
import java.util.List;
import java.util.function.Predicate;

/** Which replicas had which snapshots when they were last reached. It is lost with the state. Safe for many threads. */
public interface Copies {
    /** The names of the replicas, in order. */
    List<String> of(RandomId snapshot);

    void set(RandomId snapshot, String replica, boolean present);

    /** Drops those of a replica's copies that fail the test. */
    void retain(String replica, Predicate<RandomId> test);
}
