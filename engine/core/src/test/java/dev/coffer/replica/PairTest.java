package dev.coffer.replica;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.Samples;
import dev.coffer.Workbench;
import dev.coffer.encoding.RandomId;
import dev.coffer.records.Stored;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a {@link Pair}, and nightly versions of one file. */
abstract class PairTest {
    final Map<RandomId, byte[]> contents = new HashMap<>();
    Pair pair;

    private byte[] last = Samples.rows(1, 1_500_000);

    @BeforeEach
    void makePair(@TempDir Path folder) {
        pair = new Pair(folder);
    }

    @AfterEach
    void closePair() {
        pair.close();
    }

    RandomId night() {
        last = Samples.changed(contents.size(), last, 30);
        return backUp(last);
    }

    RandomId backUp(byte[] bytes) {
        RandomId id = pair.primary.backUp(bytes).id();
        contents.put(id, bytes);
        return id;
    }

    /** The snapshots are named newest first. */
    void assertReplicaRestores(RandomId... snapshots) {
        try (Workbench alone = pair.alone()) {
            assertRestores(alone, snapshots);
        }
    }

    void assertRestores(Workbench bench, RandomId... snapshots) {
        assertThat(bench.list()).map(Stored::id).containsExactly(snapshots);
        bench.list()
                .forEach(snapshot -> assertThat(Arrays.equals(bench.restore(snapshot), contents.get(snapshot.id())))
                        .isTrue());
    }
}
