package dev.coffer.retention;

import dev.coffer.encoding.RandomId;
import dev.coffer.records.Stored;
import dev.coffer.snapshot.Snapshot;
import java.time.Instant;

/** What retention needs of a snapshot: about 100 bytes, so that all of a job's fit in memory. */
public record Candidate(RandomId id, Instant time, long size, boolean partial, boolean held) {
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
