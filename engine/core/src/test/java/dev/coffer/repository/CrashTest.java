package dev.coffer.repository;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.Samples;
import dev.coffer.Workbench;
import dev.coffer.error.StorageException;
import dev.coffer.records.Stored;
import dev.coffer.snapshot.Snapshot;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CrashTest {
    @TempDir
    Path folder;

    /** The store fails for good from one call on, as it does for a process that has died. */
    @Test
    void whatWasAcknowledgedSurvivesACrashAtEveryStoreCall() {
        byte[] first = Samples.noise(1, 1_500_000);
        List<byte[]> nights = List.of(first, Samples.changed(2, first, 10));
        int crashAt = 0;
        for (boolean crashed = true; crashed; crashAt++) {
            try (Workbench bench = new Workbench(folder.resolve("state-" + crashAt))) {
                bench.maxObjectBytes = 1 << 20;
                AtomicInteger callsLeft = new AtomicInteger(crashAt);
                bench.store.watcher = (operation, kind) -> {
                    if (callsLeft.getAndDecrement() <= 0) {
                        throw new StorageException("crashed");
                    }
                };
                List<Stored<Snapshot>> acknowledged = backUpUntilCrash(bench, nights);
                crashed = callsLeft.get() < 0;

                bench.store.watcher = (operation, kind) -> {};
                if (crashAt % 2 == 0) {
                    bench.loseState();
                }
                bench.close();

                List<Stored<Snapshot>> listed = bench.list().reversed();
                assertThat(listed).containsAll(acknowledged).hasSizeLessThanOrEqualTo(acknowledged.size() + 1);
                for (int night = 0; night < listed.size(); night++) {
                    assertThat(bench.restore(listed.get(night))).isEqualTo(nights.get(night));
                }
                assertThat(bench.restore(bench.backUp(nights.getLast()))).isEqualTo(nights.getLast());
            }
        }
        assertThat(crashAt).isGreaterThan(25);
    }

    private static List<Stored<Snapshot>> backUpUntilCrash(Workbench bench, List<byte[]> nights) {
        List<Stored<Snapshot>> acknowledged = new ArrayList<>();
        try {
            nights.forEach(night -> acknowledged.add(bench.backUp(night)));
        } catch (StorageException e) {
            assertThat(e).hasMessage("crashed");
        }
        return acknowledged;
    }
}
