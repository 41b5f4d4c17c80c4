package dev.coffer.repository;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.Samples;
import dev.coffer.WithWorkbench;
import dev.coffer.Workbench;
import dev.coffer.backup.Backup;
import dev.coffer.chunk.ChunkId;
import dev.coffer.crypto.Keyring;
import dev.coffer.encoding.RandomId;
import dev.coffer.pack.Block;
import dev.coffer.pack.PackTable;
import dev.coffer.records.Stored;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.store.ObjectKind;
import dev.coffer.tree.ContentWriter;
import dev.coffer.tree.EntryPath;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeltaTest extends WithWorkbench {
    private final byte[] first = Samples.rows(1, 6 * MIB);
    private final byte[] second = Samples.changed(2, first, 200);

    @Test
    void scatteredChangesCostLittleAlsoAfterTheIndexIsRebuilt() {
        long plain = bench.backUp(first).value().addedBytes();
        bench.loseState();

        Stored<Snapshot> changed = bench.backUp(second);

        assertThat(changed.value().addedBytes()).isLessThan(plain / 30);
        bench.loseState();
        assertThat(bench.restore(changed)).isEqualTo(second);
    }

    @Test
    void aFileOfOneChunkIsFoundByItsPath() {
        byte[] small = Samples.noise(1, 12_000);
        bench.backUp(small);
        small[0]++;
        small[small.length - 1]++;

        assertThat(bench.backUp(small).value().addedBytes()).isLessThan(1000);
    }

    @Test
    void aJobCanTurnThemOff() {
        long plain = bench.backUp(first).value().addedBytes();
        bench.deltas = false;

        assertThat(bench.backUp(second).value().addedBytes()).isGreaterThan(plain / 2);
    }

    @Test
    void anotherJobsChunksAreNoBases() {
        long plain = bench.backUp(first).value().addedBytes();

        try (Backup other = new Backup(
                bench.repository(), new Snapshot.JobRef(new RandomId(2, 2), "other"), true, Workbench.CLOCK)) {
            ContentWriter content = new ContentWriter(other.writer(), EntryPath.ROOT);
            content.write(second, 0, second.length);

            assertThat(Workbench.commit(other, content).value().addedBytes()).isGreaterThan(plain / 2);
        }
    }

    @Test
    void deltasNeverChain() {
        bench.backUp(first);
        bench.backUp(Samples.changed(2, first, 1500));
        byte[] third = Samples.changed(3, Samples.changed(2, first, 1500), 1500);
        Stored<Snapshot> snapshot = bench.backUp(third);

        Keyring keyring = Unlocked.open(bench.store, Workbench.PASSPHRASE).keyring();
        List<Block> blocks = new ArrayList<>();
        bench.store.list(
                ObjectKind.PACK,
                pack -> blocks.addAll(PackTable.read(bench.store, pack, keyring).blocks()));
        List<ChunkId> plain = blocks.stream()
                .filter(block -> !block.isDelta())
                .flatMap(block -> block.chunks().stream())
                .map(Block.Member::id)
                .toList();

        assertThat(blocks).flatMap(Block::bases).isNotEmpty().isSubsetOf(plain);
        assertThat(bench.restore(snapshot)).isEqualTo(third);
    }

    @Test
    void anAgedBaseIsReplacedSoThatDeltasShrinkAgain() {
        byte[] bytes = Samples.rows(1, MIB);
        long plain = bench.backUp(bytes).value().addedBytes();
        List<Long> added = new ArrayList<>();

        for (int night = 1; night <= 17; night++) {
            bytes = Samples.changed(night, bytes, 600);
            Stored<Snapshot> snapshot = bench.backUp(bytes);
            added.add(snapshot.value().addedBytes());
            assertThat(bench.restore(snapshot)).isEqualTo(bytes);
        }

        int renewal = added.indexOf(Collections.max(added));
        assertThat(added.get(renewal)).isGreaterThan(plain / 2);
        assertThat(renewal).isBetween(5, 14);
        // Some chunks are due a night later than the others.
        assertThat(Math.min(added.get(renewal + 1), added.get(renewal + 2))).isLessThan(added.get(renewal - 1) / 2);
    }
}
