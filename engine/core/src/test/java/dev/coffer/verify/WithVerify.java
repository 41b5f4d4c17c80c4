package dev.coffer.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.Workbench;
import dev.coffer.encoding.RandomId;
import dev.coffer.files.WithFolders;
import dev.coffer.progress.Progress;
import dev.coffer.repository.Repository;
import dev.coffer.snapshot.Checks;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lets a test damage a workbench's store and verify it. */
abstract class WithVerify extends WithFolders {
    protected Instant now = Workbench.CLOCK.instant();
    /** Of the latest verify: for each damaged snapshot, its paths. */
    protected final Map<RandomId, List<String>> damaged = new HashMap<>();

    protected void verify(Depth depth) {
        verify(bench.repository(), depth, null);
    }

    protected void verify(Repository repository, Depth depth, @Nullable RandomId job) {
        progress = new Progress();
        damaged.clear();
        new Verification(
                        repository,
                        depth,
                        now,
                        progress,
                        (snapshot, path) -> damaged.computeIfAbsent(snapshot.id(), id -> new ArrayList<>())
                                .add(path.toString()))
                .run(job);
    }

    protected void assertPassed() {
        assertThat(damaged).isEmpty();
        assertThat(progress.problems().first()).isEmpty();
    }

    protected static String text(Progress.Notes notes) {
        return notes.first().stream().map(Progress.Note::message).collect(Collectors.joining("\n"));
    }

    /** The packs that some work adds, largest first. */
    protected List<ObjectName> packsOf(Runnable work) {
        List<ObjectName> before = bench.store.names(ObjectKind.PACK);
        work.run();
        return bench.store.names(ObjectKind.PACK).stream()
                .filter(pack -> !before.contains(pack))
                .toList();
    }

    protected RandomId latest() {
        return bench.list().getFirst().id();
    }

    protected Checks.@Nullable Verified checkOf(RandomId snapshot) {
        return bench.snapshots()
                .find(Workbench.JOB.id(), snapshot)
                .orElseThrow()
                .value()
                .checks()
                .verified();
    }
}
