package dev.coffer.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.encoding.RandomId;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What the repository has promised. Safe for many threads. */
final class Model {
    static final String SECRET = "secret";

    private final Map<RandomId, Map<String, byte[]>> acknowledged = new LinkedHashMap<>();
    private final Set<RandomId> erased = new HashSet<>();
    private boolean eraseWasAsked;

    synchronized void acknowledge(RandomId snapshot, Map<String, byte[]> files) {
        acknowledged.put(snapshot, files);
    }

    synchronized List<RandomId> snapshots() {
        return List.copyOf(acknowledged.keySet());
    }

    /** The promise ends when the deletion is asked for, whatever becomes of that. */
    synchronized void release(RandomId snapshot) {
        acknowledged.remove(snapshot);
    }

    /** Returns the snapshots that must lack the secret if the erase succeeds. */
    synchronized List<RandomId> beginErase() {
        eraseWasAsked = true;
        return snapshots();
    }

    synchronized void endErase(List<RandomId> snapshots) {
        erased.addAll(snapshots);
    }

    /** For a restore that may have begun before an erase, or on a server that has not heard of it. */
    synchronized void checkContent(RandomId snapshot, Map<String, byte[]> restored) {
        if (acknowledged.containsKey(snapshot)) {
            restored.forEach((name, bytes) -> assertThat(
                            Arrays.equals(acknowledged.get(snapshot).get(name), bytes))
                    .as("%s in %s is whole", name, snapshot)
                    .isTrue());
        }
    }

    synchronized void check(RandomId snapshot, Map<String, byte[]> restored) {
        if (acknowledged.containsKey(snapshot)) {
            Map<String, byte[]> expected = new TreeMap<>(acknowledged.get(snapshot));
            if (erased.contains(snapshot) || (eraseWasAsked && !restored.containsKey(SECRET))) {
                expected.remove(SECRET);
            }
            assertThat(restored.keySet()).as("the files of %s", snapshot).isEqualTo(expected.keySet());
            checkContent(snapshot, restored);
        }
    }
}
