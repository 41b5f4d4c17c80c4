package dev.coffer.erase;

import dev.coffer.encoding.RandomId;
import dev.coffer.snapshot.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to erase.
 *
 * @param job null for all jobs
 * @param paths as {@link PathPatterns} reads them
 */
public record EraseRequest(Snapshot.@Nullable JobRef job, List<String> paths) {
    public boolean concerns(RandomId otherJob) {
        return job == null || job.id().equals(otherJob);
    }

    public boolean concerns(String otherJob) {
        return job == null || job.name().equals(otherJob);
    }
}
