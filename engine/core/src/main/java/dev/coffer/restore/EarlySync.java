package dev.coffer.restore;

import dev.coffer.concurrent.Background;
import dev.coffer.files.FileException;
import dev.coffer.files.FileThreads;
import dev.coffer.files.Folder;
import dev.coffer.tree.EntryPath;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Has the disk write while a restore still runs. The system would keep gigabytes back for the sync at the end, during
 * which nothing else is left to do.
 */
final class EarlySync implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofSeconds(1);

    private final CompletableFuture<Boolean> stop = new CompletableFuture<>();
    private final CompletableFuture<?> syncing;

    EarlySync(Folder target, RestoreReport report) {
        syncing = Background.supply(() -> FileThreads.lead("coffer-restore-sync", () -> {
            try {
                while (!stop.copy()
                        .completeOnTimeout(false, PAUSE.toMillis(), TimeUnit.MILLISECONDS)
                        .join()) {
                    target.syncFileSystem();
                }
            } catch (FileException e) {
                // The system tells of a failed write only once, so the last sync may not.
                report.problem(EntryPath.ROOT, "What is in it may not be on disk: " + e.getMessage() + ".");
            }
            return true;
        }));
    }

    @Override
    public void close() {
        stop.complete(true);
        Background.await(syncing);
    }
}
