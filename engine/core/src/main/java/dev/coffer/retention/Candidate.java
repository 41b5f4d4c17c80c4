package dev.coffer.retention;

import dev.coffer.encoding.RandomId;
import dev.coffer.records.Stored;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.snapshot.Snapshots;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** What retention needs of a snapshot: about 100 bytes, so that all of a job's fit in memory. */
public record Candidate(RandomId id, Instant time, long size, boolean partial, boolean held) {
    /** Those of a job outside the trash, newest first. */
    public static List<Candidate> allOf(Snapshots snapshots, RandomId job) {
        List<Candidate> all = new ArrayList<>();
        snapshots.forEach(job, snapshot -> all.add(of(snapshot)));
        return all;
    }

    public static Candidate of(Stored<Snapshot> stored) {
        Snapshot snapshot = stored.value();
        return new Candidate(
                stored.id(),
                snapshot.time(),
                snapshot.size(),
                snapshot.origin().leftOut() != null,
                snapshot.hold() != null);
    }
}
