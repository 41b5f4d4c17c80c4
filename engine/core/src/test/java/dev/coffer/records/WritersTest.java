package dev.coffer.records;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.Samples;
import dev.coffer.WithWorkbench;
import dev.coffer.Workbench;
import dev.coffer.error.ReadOnlyException;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WritersTest extends WithWorkbench {
    private final byte[] bytes = Samples.rows(1, 1000);

    @Test
    void theServerThatStartedLastWritesAndTheOtherOnlyReads() {
        Stored<Snapshot> first = bench.backUp(bytes);

        try (Workbench later = second()) {
            Stored<Snapshot> second = later.backUp(bytes);

            assertThatThrownBy(() -> bench.backUp(bytes))
                    .isInstanceOf(ReadOnlyException.class)
                    .hasMessageContaining("took over the repository at 2030");
            assertThatThrownBy(() -> bench.snapshots().purge(first.id())).isInstanceOf(ReadOnlyException.class);
            assertThat(bench.restore(first)).isEqualTo(bytes);

            bench.repository().refresh();
            assertThat(bench.list()).containsExactly(second, first);
            assertThat(bench.store.names(ObjectKind.WRITER)).hasSize(1);
        }
    }

    @Test
    void aSnapshotThatTheNewServerMayHaveMissedIsNotAcknowledged() {
        bench.repository();
        try (Workbench later = second()) {
            bench.store.watcher = (operation, kind) -> {
                if (operation.equals("put") && kind == ObjectKind.SNAPSHOT) {
                    later.repository();
                }
            };

            assertThatThrownBy(() -> bench.backUp(bytes)).isInstanceOf(ReadOnlyException.class);
            assertThat(later.list()).isEmpty();
        }
    }

    @Test
    void nothingIsWrittenWhileTheDiskIsAway() {
        bench.repository();
        Map<ObjectName, byte[]> disk = Map.copyOf(bench.store.objects);
        bench.store.objects.clear();

        assertThatThrownBy(() -> bench.backUp(bytes)).hasMessageContaining("still mounted");
        assertThat(bench.store.objects).isEmpty();

        bench.store.objects.putAll(disk);
        assertThat(bench.restore(bench.backUp(bytes))).isEqualTo(bytes);
    }

    private Workbench second() {
        return new Workbench(folder.resolve("second"), bench.store, 2);
    }
}
