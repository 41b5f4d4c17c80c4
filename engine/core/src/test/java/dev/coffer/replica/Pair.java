package dev.coffer.replica;

import dev.coffer.Workbench;
import dev.coffer.encoding.RandomId;
import dev.coffer.progress.Progress;
import dev.coffer.records.Stored;
import dev.coffer.retention.Age;
import dev.coffer.retention.Expiry;
import dev.coffer.retention.Policy;
import dev.coffer.retention.Rule;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.store.MemoryStore;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.Store;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A primary and one replica of it, both in memory. */
final class Pair implements AutoCloseable {
    static final Instant NOW = Workbench.NOW;

    final Workbench primary;
    final MemoryStore store = new MemoryStore();
    Store front = store;
    InstantSource clock = Workbench.CLOCK;
    long maxObjectBytes = 32 << 20;
    ReplicaPolicy policy = policy(false, Map.of());

    private final Path folder;
    private Replica replica;
    private int readers;

    Pair(Path folder) {
        this.folder = folder;
        this.primary = new Workbench(folder.resolve("primary"));
    }

    static ReplicaPolicy policy(boolean archive, Map<Rule, Integer> counts) {
        Expiry expiry = new Expiry(null, Age.parse("trashFor", "P30D"), ZoneOffset.UTC);
        return new ReplicaPolicy(
                "far",
                job -> job.equals(Workbench.JOB.name()),
                archive,
                new Policy(counts, Age.ZERO, Age.ZERO, expiry));
    }

    Replica replica() {
        if (replica == null) {
            Replica.Place place = new Replica.Place(front, folder.resolve("far"), maxObjectBytes, 0, isNew -> {});
            replica = new Replica(primary.repository(), policy, place, job -> {}, clock);
        }
        return replica;
    }

    Progress fill() {
        Progress progress = new Progress();
        Set<Snapshot.JobRef> jobs = new HashSet<>();
        primary.snapshots().forLatestOfEachJob(latest -> jobs.add(latest.value().job()));
        replica().fill(jobs, progress);
        return progress;
    }

    Progress thin(int daysLater) {
        Progress progress = new Progress();
        replica().thin(any -> true, NOW.plus(Duration.ofDays(daysLater)), progress);
        return progress;
    }

    Progress repair() {
        Progress progress = new Progress();
        Repairing.run(primary.repository(), List.of(replica().asSource(progress)), false, progress);
        return progress;
    }

    /** A new machine that has nothing but the replica's store. */
    Workbench alone() {
        Workbench bench = new Workbench(folder.resolve("reader-" + ++readers), store, 100 + readers);
        bench.readOnly = true;
        return bench;
    }

    List<RandomId> idsInReplica() {
        try (Workbench alone = alone()) {
            return alone.list().stream().map(Stored::id).toList();
        }
    }

    long packBytes() {
        return store.names(ObjectKind.PACK).stream()
                .mapToLong(name -> store.objects.get(name).length)
                .sum();
    }

    /** The next use starts both again. */
    @Override
    public void close() {
        if (replica != null) {
            replica.close();
            replica = null;
        }
        primary.close();
    }
}
