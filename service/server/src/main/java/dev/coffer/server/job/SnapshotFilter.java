package dev.coffer.server.job;

import dev.coffer.server.http.Query;
import dev.coffer.snapshot.Labels;
import dev.coffer.snapshot.Snapshot;
import java.time.Instant;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Narrows a job's snapshots to those up to a time, and with some labels.
 *
 * @param at null for any time
 */
public record SnapshotFilter(@Nullable Instant at, Labels labels) implements Predicate<Snapshot> {
    public static final SnapshotFilter NONE = new SnapshotFilter(null, Labels.NONE);

    public static SnapshotFilter of(Query query) {
        return new SnapshotFilter(query.time("at").orElse(null), Labels.parse(query.texts("label")));
    }

    @Override
    public boolean test(Snapshot snapshot) {
        return (at == null || !snapshot.time().isAfter(at))
                && snapshot.origin()
                        .labels()
                        .values()
                        .entrySet()
                        .containsAll(labels.values().entrySet());
    }
}
