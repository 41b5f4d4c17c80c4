package dev.coffer.erase;

import dev.coffer.backup.StagedContent;
import dev.coffer.chunk.ChunkId;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.LimitException;
import dev.coffer.records.RecordType;
import dev.coffer.records.Records;
import dev.coffer.records.Stored;
import dev.coffer.store.ObjectKind;
import dev.coffer.tree.PathPatterns;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The erases that have begun and not ended. Each is a record, so that it outlives a crash. */
public final class Erasures {
    private static final int MAX_UNFINISHED = 100;
    private static final String LIST = "erasures";
    private static final RecordType<Erasure> TYPE = new RecordType<>(
            ObjectKind.SETTING, "erasure", Erasure.class, erasure -> List.of(LIST, StagedContent.HOLDERS));

    /**
     * How far one erase is.
     *
     * @param request has no paths any more once all else that named them is gone
     * @param content the ids of its {@link Ledger}
     */
    public record Erasure(
            EraseRequest request,
            Instant startedAt,
            StagedContent content,
            EraseReceipt receipt,
            @Nullable LockWait lockWait) {}

    private static final RecordType<NewTree> NEW_TREE =
            new RecordType<>(ObjectKind.SETTING, "new-tree", NewTree.class, tree -> List.of(StagedContent.HOLDERS));

    private record NewTree(StagedContent content) {}

    private final Records records;

    public Erasures(Records records) {
        this.records = records;
    }

    /** Saves the request, unless the same one is unfinished. An {@link Eraser} carries it out. */
    public Stored<Erasure> begin(EraseRequest request, Instant now) {
        EraseRequest tidy = new EraseRequest(request.job(), PathPatterns.tidy(request.paths()));
        List<Stored<Erasure>> unfinished = unfinished();
        return unfinished.stream()
                .filter(earlier -> earlier.value().request().equals(tidy))
                .findFirst()
                .orElseGet(() -> {
                    if (unfinished.size() == MAX_UNFINISHED) {
                        throw new LimitException(
                                MAX_UNFINISHED + " erases are unfinished. Mend what their tasks report first.");
                    }
                    return records.create(TYPE, new Erasure(tidy, now, StagedContent.EMPTY, EraseReceipt.EMPTY, null));
                });
    }

    /** Oldest first. */
    public List<Stored<Erasure>> unfinished() {
        return records.list(TYPE, LIST, null, MAX_UNFINISHED).items().reversed();
    }

    /** Whether it is done or given up, nothing resumes it after this. */
    public void end(RandomId id) {
        releaseTree(id);
        records.delete(TYPE, id);
    }

    /**
     * Keeps a tree that a snapshot is about to get. If this server is displaced while it writes that record, the record may
     * land at any later time, and until the erase is resumed it counts.
     */
    void holdTree(RandomId id, ChunkId root) {
        records.put(NEW_TREE, treeIdOf(id), new NewTree(StagedContent.ofPage(root)));
    }

    void releaseTree(RandomId id) {
        records.find(NEW_TREE, treeIdOf(id)).ifPresent(tree -> records.delete(NEW_TREE, tree.id()));
    }

    void save(RandomId id, Erasure erasure) {
        records.update(TYPE, id, old -> erasure);
    }

    private static RandomId treeIdOf(RandomId erasure) {
        return new RandomId(erasure.high(), ~erasure.low());
    }
}
