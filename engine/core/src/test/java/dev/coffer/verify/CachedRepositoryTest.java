package dev.coffer.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.Samples;
import dev.coffer.records.Stored;
import dev.coffer.repository.ChunkReader;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.tree.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The local cache spares the store reads, and hides nothing that is wrong in it. */
class CachedRepositoryTest extends WithVerify {
    private final byte[] first = Samples.rows(1, 2 * MIB);
    private final byte[] second = Samples.changed(2, first, 60);
    private Stored<Snapshot> snapshot;

    @BeforeEach
    void backUp() {
        bench.close();
        bench.cacheBytes = 64 * MIB;
        snapshot = bench.backUp(first);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void pagesAndBasesAreReadFromTheStoreOnceAtMost(boolean stateIsLost) {
        if (stateIsLost) {
            bench.loseState();
            bench.backUp(Samples.changed(3, first, 60));
            browse();
        }
        bench.close();
        bench.repository();
        AtomicInteger reads = bench.store.count("read");

        browse();
        Stored<Snapshot> next = bench.backUp(second);

        assertThat(reads).hasValue(0);
        assertThat(next.value().addedBytes()).isLessThan(snapshot.value().addedBytes() / 10);
        assertThat(bench.repository().cacheUse().misses()).isZero();
        assertThat(bench.repository().cacheUse().hits()).isGreaterThan(2);
    }

    @Test
    void aBadEntryIsFetchedAgainAndLeavesNoMark() throws IOException {
        List<Path> files = cached();
        for (int i = 0; i < files.size(); i++) {
            Files.write(files.get(i), new byte[i % 2 == 0 ? (int) Files.size(files.get(i)) : 3]);
        }

        browse();
        assertThat(bench.restore(bench.backUp(second))).isEqualTo(second);

        AtomicInteger reads = bench.store.count("read");
        browse();
        bench.backUp(Samples.changed(3, first, 60));
        assertThat(reads).hasValue(0);
        assertThat(bench.repository().knownDamage()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"0, FULL", "1, STRUCTURE"})
    void verifyFindsDamageOfWhichTheCacheHasAGoodCopy(int pack, Depth depth) {
        bench.store.flipByte(bench.store.names(ObjectKind.PACK).get(pack), 100);

        verify(depth);

        assertThat(damaged).containsKey(snapshot.id());
        assertThat(bench.restore(snapshot)).isEqualTo(first);
        assertThat(bench.repository().knownDamage()).isPositive();
    }

    @Test
    void aRestoreFindsDamageAndTheNextBackupHealsIt() {
        bench.store.flipByte(bench.store.names(ObjectKind.PACK).getFirst(), 100);

        assertThat(bench.restore(snapshot)).isEqualTo(first);
        bench.backUp(first);

        bench.loseState();
        assertThat(bench.restore(snapshot)).isEqualTo(first);
    }

    @Test
    void aReclaimKeepsTheOldPacksIfTheStoreSpoilsTheNewOnes() {
        Stored<Snapshot> kept = bench.backUp(Arrays.copyOf(first, MIB));
        bench.snapshots().purge(snapshot.id());
        List<ObjectName> old = bench.store.names(ObjectKind.PACK);
        Set<ObjectName> spoilt = ConcurrentHashMap.newKeySet();
        bench.store.watcher = (operation, kind) -> bench.store.names(ObjectKind.PACK).stream()
                .filter(pack -> !old.contains(pack) && spoilt.add(pack))
                .forEach(pack -> bench.store.flipByte(pack, 100));

        bench.reclaim();

        assertThat(spoilt).isNotEmpty();
        assertThat(bench.store.objects).containsKey(old.getFirst());
        assertThat(bench.restore(kept)).isEqualTo(Arrays.copyOf(first, MIB));
    }

    @Test
    void nothingOfADeletedPackStaysAlsoAfterACrash() throws IOException {
        Map<Path, byte[]> before = new HashMap<>();
        for (Path file : cached()) {
            before.put(file, Files.readAllBytes(file));
        }
        bench.snapshots().purge(snapshot.id());

        bench.reclaim();
        assertThat(before).isNotEmpty();
        assertThat(cached()).isEmpty();

        bench.close();
        for (Map.Entry<Path, byte[]> file : before.entrySet()) {
            Files.createDirectories(file.getKey().getParent());
            Files.write(file.getKey(), file.getValue());
        }
        assertThat(bench.repository().cacheUse().bytes()).isZero();
        assertThat(cached()).isEmpty();
    }

    @Test
    void aJobWithoutDeltasLeavesOnlyPages() {
        bench.deltas = false;
        long before = bench.repository().cacheUse().bytes();

        bench.backUp(Samples.noise(1, MIB));

        assertThat(bench.repository().cacheUse().bytes() - before).isBetween(1L, 20_000L);
    }

    private void browse() {
        try (ChunkReader reader = bench.repository().newReader()) {
            new Tree(reader, snapshot.value().root()).forEachChunk(id -> {});
        }
    }

    private List<Path> cached() throws IOException {
        try (Stream<Path> files = Files.walk(bench.state.resolve("cache"))) {
            return files.filter(Files::isRegularFile).toList();
        }
    }
}
