package dev.coffer.backup;

import dev.coffer.encoding.RandomId;
import dev.coffer.error.LimitException;
import dev.coffer.records.Listing;
import dev.coffer.records.RecordType;
import dev.coffer.records.Records;
import dev.coffer.records.Stored;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.store.ObjectKind;
import dev.coffer.tree.PathPatterns;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The erased paths that later backups leave out. Safe for many threads. */
public final class Exclusions {
    private static final int MAX_EXCLUSIONS = 1000;
    private static final String ALL = "exclusions";
    private static final RecordType<Exclusion> TYPE = new RecordType<>(
            ObjectKind.SETTING, "exclusion", Exclusion.class, exclusion -> List.of(ALL, listOf(exclusion.job())));

    /** Paths of one job or, with no job, of all. */
    public record Exclusion(Snapshot.@Nullable JobRef job, List<String> paths, Instant createdAt) {}

    private final Records records;

    public Exclusions(Records records) {
        this.records = records;
    }

    /** Does nothing if these paths are excluded already. */
    public void add(Exclusion exclusion) {
        if (pathsOf(exclusion.job()).containsAll(exclusion.paths())) {
            return;
        }
        if (records.hasAtLeast(MAX_EXCLUSIONS, ALL)) {
            throw new LimitException(
                    "A repository may have " + MAX_EXCLUSIONS + " exclusions. Delete some, or erase without exclude.");
        }
        records.create(TYPE, exclusion);
    }

    public Listing<Stored<Exclusion>> list(@Nullable String cursor, int limit) {
        return records.list(TYPE, ALL, cursor, limit);
    }

    public void delete(RandomId id) {
        records.delete(TYPE, id);
    }

    PathPatterns of(Snapshot.JobRef job) {
        return new PathPatterns(
                Stream.concat(pathsOf(job).stream(), pathsOf(null).stream()).toList());
    }

    private Set<String> pathsOf(Snapshot.@Nullable JobRef job) {
        Set<String> paths = new HashSet<>();
        records.forEach(
                TYPE, listOf(job), exclusion -> paths.addAll(exclusion.value().paths()));
        return paths;
    }

    private static String listOf(Snapshot.@Nullable JobRef job) {
        return "job-exclusions/" + (job == null ? "" : job.id());
    }
}
