package dev.coffer.replica;

import dev.coffer.encoding.RandomId;
import dev.coffer.repository.Repository;
import dev.coffer.retention.Candidate;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.snapshot.Snapshots;
import java.time.Instant;
import java.util.List;

/** What a replica should have and lacks. It needs only the primary, so it answers while the replica is away. */
public final class Backlog {
    private final Repository primary;
    private final ReplicaPolicy policy;

    public Backlog(Repository primary, ReplicaPolicy policy) {
        this.primary = primary;
        this.policy = policy;
    }

    /** Oldest first. */
    public List<Candidate> of(Snapshot.JobRef job, Instant now) {
        if (!policy.jobs().test(job.name())) {
            return List.of();
        }
        return policy.keptOf(Candidate.allOf(new Snapshots(primary.records()), job.id()), now).reversed().stream()
                .filter(snapshot -> lacks(snapshot.id()))
                .toList();
    }

    public boolean lacks(RandomId snapshot) {
        return !primary.copies().of(snapshot).contains(policy.name());
    }
}
