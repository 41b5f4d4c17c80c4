package dev.coffer.server.job;

import dev.coffer.encoding.RandomId;
import dev.coffer.snapshot.Snapshots;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Holds jobs to their quotas. Counting reads all of a job's snapshots, so only a commit or a refusal counts anew. */
final class Quotas {
    private static final Quota.Usage UNCOUNTED = new Quota.Usage(0, 0);

    private final Snapshots snapshots;
    private final Map<RandomId, Quota.Usage> lastCounted = new ConcurrentHashMap<>();

    Quotas(Snapshots snapshots) {
        this.snapshots = snapshots;
    }

    /** Stops a backup that has grown too large. It may let one go on that {@link #admit} refuses. */
    void checkEarly(Job job, long bytes) {
        Quota quota = job.settings().quota();
        Quota.Usage usage = lastCounted.get(job.id());
        if (usage == null || !quota.hasRoom(usage, bytes)) {
            quota.check(count(job), bytes);
        }
    }

    /** Commits a snapshot if it fits. If that depends on what the job holds, no other commit may run beside it. */
    <T> T admit(Job job, long bytes, Supplier<T> commit) {
        job.settings().quota().check(count(job), bytes);
        T result = commit.get();
        lastCounted.computeIfPresent(job.id(), (id, usage) -> usage.withSnapshotOf(bytes));
        return result;
    }

    private Quota.Usage count(Job job) {
        if (!job.settings().quota().dependsOnUsage()) {
            lastCounted.remove(job.id());
            return UNCOUNTED;
        }
        LongSummaryStatistics sizes = new LongSummaryStatistics();
        snapshots.forEach(job.id(), snapshot -> sizes.accept(snapshot.value().size()));
        Quota.Usage usage = new Quota.Usage(sizes.getSum(), sizes.getCount());
        lastCounted.put(job.id(), usage);
        return usage;
    }
}
