package dev.coffer.server.status;

import dev.coffer.server.auth.Caller;
import dev.coffer.server.job.Job;
import java.util.List;

/** A bean that adds a feature's findings to the status, the metrics and the notifications. */
public interface FindingSource {
    /** Those that are about no one job. Asked at every scrape, so it must be quick. */
    default List<Finding> ofServer(Caller caller) {
        return List.of();
    }

    /** Whether, in a cluster, only the leader can make {@link #ofServer these}. They are for those who monitor all jobs. */
    default boolean isTheLeaders() {
        return false;
    }

    /** The answer is remembered until a {@code JobChanged} for the job, or a {@link FindingsChanged}. */
    default List<Finding> ofJob(Job job) {
        return List.of();
    }
}
