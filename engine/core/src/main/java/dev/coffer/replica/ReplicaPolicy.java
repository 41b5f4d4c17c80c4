package dev.coffer.replica;

import dev.coffer.retention.Candidate;
import dev.coffer.retention.Judge;
import dev.coffer.retention.Policy;
import dev.coffer.retention.Verdict;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * What a replica keeps. With no keep rules it follows the primary, and its trash is the delay.
 *
 * @param jobs tests a job's name
 * @param archive whether it deletes no snapshot at all
 */
public record ReplicaPolicy(String name, Predicate<String> jobs, boolean archive, Policy retention) {
    /** Those of a job's snapshots, which come newest first, that the rules keep. */
    List<Candidate> keptOf(List<Candidate> snapshots, Instant now) {
        List<Candidate> kept = new ArrayList<>();
        new Judge(snapshots, retention, now).forEachRemaining(verdict -> {
            if (verdict.fate() == Verdict.Fate.KEEP) {
                kept.add(verdict.snapshot());
            }
        });
        return kept;
    }
}
