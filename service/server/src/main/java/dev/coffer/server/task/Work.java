package dev.coffer.server.task;

import dev.coffer.progress.Progress;
import dev.coffer.records.Stored;
import dev.coffer.snapshot.Snapshot;

/** What a task does. It has been checked, and only waits for its turn. */
interface Work {
    /**
     * Runs to the end, or throws.
     *
     * @return the snapshot that it made or read
     */
    Stored<Snapshot> run(Progress progress);
}
