package dev.coffer.server.maintenance;

import dev.coffer.repository.Indexer;
import dev.coffer.repository.Repository;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.status.Finding;
import dev.coffer.server.status.FindingSource;
import java.util.List;
import org.springframework.stereotype.Component;

/** Tells why backups and restores wait on a server that has come without its state. */
@Component
final class IndexingFindings implements FindingSource {
    private final Indexer indexer;

    IndexingFindings(Repository repository) {
        this.indexer = repository.indexer();
    }

    @Override
    public List<Finding> ofServer(Caller caller) {
        return indexer.rebuild().map(IndexingFindings::describe).stream().toList();
    }

    private static Finding describe(Indexer.Rebuild rebuild) {
        return rebuild.failure() == null
                ? Finding.warning(
                        "indexing",
                        "The index is being rebuilt: %d of %d packs. Snapshots can be listed; backups and restores wait for it."
                                .formatted(rebuild.donePacks(), rebuild.totalPacks()),
                        null)
                : Finding.error(
                        "indexing-failed",
                        "Rebuilding the index failed, and is being tried again. Backups and restores wait for it. "
                                + rebuild.failure(),
                        null);
    }
}
