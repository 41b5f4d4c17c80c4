package dev.coffer.server.replica;

import static java.util.Objects.requireNonNull;

import dev.coffer.concurrent.Mutex;
import dev.coffer.replica.Backlog;
import dev.coffer.retention.Candidate;
import dev.coffer.snapshot.Snapshot;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** How far a replica is behind, job by job. Only the jobs that have changed are looked at again. Safe for many threads. */
final class Lag {
    /** @param oldest null if none is waiting */
    record Waiting(long snapshots, @Nullable Instant oldest) {}

    private final Backlog backlog;
    private final InstantSource clock;
    private final Set<Snapshot.JobRef> stale = ConcurrentHashMap.newKeySet();
    private final Map<Snapshot.JobRef, Waiting> byJob = new HashMap<>();
    private final Mutex mutex = new Mutex();

    Lag(Backlog backlog, InstantSource clock) {
        this.backlog = backlog;
        this.clock = clock;
    }

    void changed(Snapshot.JobRef job) {
        stale.add(job);
    }

    /** Those with a snapshot that waits. */
    Set<Snapshot.JobRef> jobs() {
        return current().keySet();
    }

    Waiting total() {
        Collection<Waiting> all = current().values();
        return new Waiting(
                all.stream().mapToLong(Waiting::snapshots).sum(),
                all.stream()
                        .map(job -> requireNonNull(job.oldest()))
                        .min(Comparator.naturalOrder())
                        .orElse(null));
    }

    private Map<Snapshot.JobRef, Waiting> current() {
        return mutex.get(() -> {
            for (Snapshot.JobRef job : List.copyOf(stale)) {
                stale.remove(job);
                List<Candidate> waiting = backlog.of(job, clock.instant());
                if (waiting.isEmpty()) {
                    byJob.remove(job);
                } else {
                    byJob.put(
                            job, new Waiting(waiting.size(), waiting.getFirst().time()));
                }
            }
            return Map.copyOf(byJob);
        });
    }
}
