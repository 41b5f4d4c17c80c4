package dev.coffer.repository;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.coffer.Samples;
import dev.coffer.WithWorkbench;
import dev.coffer.Workbench;
import dev.coffer.backup.Backup;
import dev.coffer.concurrent.TaskGroup;
import dev.coffer.records.Stored;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.ContentWriter;
import dev.coffer.tree.EntryPath;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoundTripTest extends WithWorkbench {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 16_384, 262_145, 5_000_000})
    void restoresWhatWasBackedUp(int length) {
        for (byte[] bytes : List.of(Samples.rows(1, length), Samples.noise(1, length), new byte[length])) {
            assertThat(bench.restore(bench.backUp(bytes))).isEqualTo(bytes);
        }
    }

    @Test
    void storesTheSameContentOnce() {
        byte[] half = Samples.noise(1, 4 * MIB);
        byte[] twice =
                ByteString.copyFrom(half).concat(ByteString.copyFrom(half)).toByteArray();

        assertThat(bench.backUp(twice).value().addedBytes()).isLessThan(5 * MIB);
        assertThat(bench.backUp(twice).value().addedBytes()).isZero();
    }

    @Test
    void recordsZerosAsLengths() {
        try (Backup backup = bench.newBackup()) {
            ContentWriter content = new ContentWriter(backup.writer(), EntryPath.ROOT);
            content.write(new byte[4 * MIB], 0, 4 * MIB);
            content.writeHole(1L << 50);
            content.write(7);
            Stored<Snapshot> snapshot = Workbench.commit(backup, content);

            assertThat(snapshot.value().addedBytes()).isLessThan(1024);
            assertThat(bench.restore(snapshot, (1L << 50) + 4 * MIB - 2, 3)).containsExactly(0, 0, 7);
        }
    }

    @Test
    void aSeekReadsOnlyTheBlocksThatItNeeds() {
        byte[] bytes = Samples.rows(1, 24 * MIB);
        Stored<Snapshot> snapshot = bench.backUp(bytes);
        RandomGenerator random = new Random(1);

        for (int i = 0; i < 20; i++) {
            int offset = random.nextInt(bytes.length - 300_000);
            int length = random.nextInt(300_000);
            AtomicInteger reads = bench.store.count("read");

            assertThat(bench.restore(snapshot, offset, length))
                    .isEqualTo(Arrays.copyOfRange(bytes, offset, offset + length));
            assertThat(reads).hasValueLessThanOrEqualTo(2);
        }
    }

    @Test
    void noObjectPassesTheStoresLimit() {
        bench.maxObjectBytes = MIB;
        for (int length : List.of(MIB - 20_000, MIB, 6 * MIB)) {
            byte[] bytes = Samples.noise(length, length);
            assertThat(bench.restore(bench.backUp(bytes))).isEqualTo(bytes);
        }

        assertThat(bench.store.objects.values()).map(object -> object.length).allMatch(length -> length <= MIB);
    }

    @Test
    void manyBackupsAndRestoresAtOnceFitInLittleMemory() {
        bench.memoryBytes = 8 * MIB;
        bench.maxObjectBytes = 2 * MIB;
        byte[] shared = Samples.rows(1, 4 * MIB);
        bench.backUp(shared);

        try (TaskGroup clients = new TaskGroup(16)) {
            IntStream.range(0, 16)
                    .forEach(client -> clients.add(() -> {
                        byte[] bytes = client % 2 == 0
                                ? Samples.changed(client, shared, 40)
                                : Samples.rows(100 + client / 4, 3 * MIB);
                        assertThat(bench.restore(bench.backUp(bytes))).isEqualTo(bytes);
                    }));
            clients.finish();
        }

        assertThat(bench.list()).hasSize(17);
        assertThat(bench.state.resolve("spool")).isEmptyDirectory();
    }

    @Test
    void anIdleBackupGivesUpItsMemoryAndGoesOnLater() {
        bench.memoryBytes = 4 * MIB;
        byte[] bytes = Samples.rows(1, 2 * MIB);
        try (Backup idle = bench.newBackup()) {
            ContentWriter content = new ContentWriter(idle.writer(), EntryPath.ROOT);
            content.write(bytes, 0, 900_000);
            assertThat(bench.state.resolve("spool")).isEmptyDirectory();

            bench.backUp(Samples.rows(2, 4 * MIB));
            assertThat(bench.state.resolve("spool")).isNotEmptyDirectory();

            content.write(bytes, 900_000, bytes.length - 900_000);
            assertThat(bench.restore(Workbench.commit(idle, content))).isEqualTo(bytes);
        }
    }

    @Test
    void aBackupThatIsNotCommittedLeavesNoSnapshotAndNoFile() {
        try (Backup backup = bench.newBackup()) {
            new ContentWriter(backup.writer(), EntryPath.ROOT).write(Samples.noise(1, 6 * MIB), 0, 6 * MIB);
        }

        assertThat(bench.list()).isEmpty();
        assertThat(bench.state.resolve("spool")).isEmptyDirectory();
    }
}
