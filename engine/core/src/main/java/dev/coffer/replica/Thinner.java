package dev.coffer.replica;

import dev.coffer.encoding.RandomId;
import dev.coffer.error.ConflictException;
import dev.coffer.progress.Progress;
import dev.coffer.repository.Repository;
import dev.coffer.retention.Candidate;
import dev.coffer.retention.Expiry;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.snapshot.Snapshots;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Applies a replica's retention. What it lets go waits in the replica's own trash. For one thread. */
public final class Thinner {
    private final Repository primary;
    private final ReplicaPolicy policy;
    private final Snapshots copies;

    public Thinner(Repository primary, Repository replica, ReplicaPolicy policy) {
        this.primary = primary;
        this.policy = policy;
        this.copies = new Snapshots(replica.records());
    }

    /** The caller makes sure that the primary knows all its records, since one that is absent counts as deleted. */
    public void thin(Predicate<String> jobs, Instant now, Progress progress) {
        if (policy.archive()) {
            return;
        }
        Set<Snapshot.JobRef> all = new HashSet<>();
        copies.forAll(copy -> all.add(copy.value().job()));
        all.stream().filter(job -> jobs.test(job.name())).forEach(job -> thin(job, now, progress));
    }

    private void thin(Snapshot.JobRef job, Instant now, Progress progress) {
        Expiry expiry = policy.retention().expiry();
        List<Candidate> here = Candidate.allOf(copies, job.id());
        Set<RandomId> kept = kept(job, here, now);
        for (Candidate copy : here) {
            if (!kept.contains(copy.id()) && !copy.held()) {
                progress.throwIfCancelled();
                // In this order, a crash makes the primary see one copy too few.
                primary.copies().set(copy.id(), policy.name(), false);
                copies.trash(copy.id(), now);
                progress.count("trashedSnapshots", 1);
            }
        }
        copies.forEachTrashed(job.id(), copy -> {
            if (expiry.endsTrashOf(copy.value(), now)) {
                progress.throwIfCancelled();
                try {
                    copies.purge(copy.id());
                    progress.count("purgedSnapshots", 1);
                } catch (ConflictException locked) {
                    progress.count("lockedSnapshots", 1);
                }
            }
        });
    }

    private Set<RandomId> kept(Snapshot.JobRef job, List<Candidate> here, Instant now) {
        // All that would be copied again.
        List<Candidate> kept =
                new ArrayList<>(policy.keptOf(Candidate.allOf(new Snapshots(primary.records()), job.id()), now));
        // A replica that is behind must not run empty, so it then keeps what it has.
        if (policy.retention().hasKeepRules()
                || !new Backlog(primary, policy).of(job, now).isEmpty()) {
            List<Candidate> own = policy.keptOf(here, now);
            kept.addAll(
                    policy.retention().hasKeepRules()
                            ? own
                            : own.stream()
                                    .filter(copy -> !copy.partial())
                                    .limit(1)
                                    .toList());
        }
        return kept.stream().map(Candidate::id).collect(Collectors.toSet());
    }
}
