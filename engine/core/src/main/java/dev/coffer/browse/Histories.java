package dev.coffer.browse;

import dev.coffer.records.Listing;
import dev.coffer.repository.ChunkReader;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.snapshot.Snapshots;
import dev.coffer.tree.Glob;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks through one job's {@link History} after another. All of them share the bound on a page's work. */
public final class Histories {
    /** No job's name has it, and no history's cursor. */
    private static final String SEPARATOR = "~";

    private final ChunkReader reader;
    private final Snapshots snapshots;
    private final List<Snapshot.JobRef> jobsByName;

    public Histories(ChunkReader reader, Snapshots snapshots, List<Snapshot.JobRef> jobsByName) {
        this.reader = reader;
        this.snapshots = snapshots;
        this.jobsByName = jobsByName;
    }

    /** If the cursor's job is gone, it goes on with the next. */
    public Listing<Found> search(List<Glob> patterns, @Nullable String cursor, int limit) {
        String[] from = cursor == null ? new String[] {"", ""} : cursor.split(SEPARATOR, -1);
        if (from.length != 2) {
            throw Listing.badCursor();
        }
        FoundPage page = new FoundPage(limit);
        for (Snapshot.JobRef job : jobsByName) {
            if (job.name().compareTo(from[0]) >= 0) {
                String next = new History(reader, snapshots, job.id())
                        .searchInto(page, patterns, job.name().equals(from[0]) ? from[1] : null);
                if (next != null) {
                    return page.endWith(job.name() + SEPARATOR + next);
                }
            }
        }
        return page.endWith(null);
    }
}
