package dev.coffer.exchange;

import dev.coffer.cache.JobChunks;
import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkRef;
import dev.coffer.encoding.RandomId;
import dev.coffer.repository.ChunkReader;
import dev.coffer.repository.Repository;
import dev.coffer.snapshot.Snapshots;
import dev.coffer.tree.Page;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** Tells whether a chunk is a job's own, so that naming another job's gets a client nothing. For one thread. */
final class Belongings {
    private static final int ROWS_AT_ONCE = 4096;

    private final Repository repository;
    private final RandomId job;
    private final JobChunks chunks;
    private final Map<ChunkId, ChunkRef> unsaved = new HashMap<>();
    private boolean caughtUp;

    Belongings(Repository repository, RandomId job) {
        this.repository = repository;
        this.job = job;
        this.chunks = repository.chunksOf(job);
    }

    /** Zero for a page. What it takes to answer does not depend on other jobs. */
    OptionalInt lengthOf(ChunkId id) {
        OptionalInt length = find(id);
        if (length.isPresent() || caughtUp) {
            return length;
        }
        try (ChunkReader reader = repository.newReader()) {
            new Snapshots(repository.records())
                    .forEach(job, snapshot -> addPage(reader, snapshot.value().root()));
        }
        save();
        caughtUp = true;
        return chunks.lengthOf(id);
    }

    /** So that a backup that broke off need not send it again. */
    void add(ChunkRef chunk) {
        unsaved.put(chunk.id(), chunk);
        if (unsaved.size() == ROWS_AT_ONCE) {
            save();
        }
    }

    void save() {
        chunks.add(unsaved.values());
        unsaved.clear();
    }

    private OptionalInt find(ChunkId id) {
        ChunkRef chunk = unsaved.get(id);
        return chunk == null ? chunks.lengthOf(id) : OptionalInt.of(chunk.length());
    }

    /** A page comes after all under it, so one that is there already can be passed over. */
    private void addPage(ChunkReader reader, ChunkId id) {
        if (find(id).isPresent()) {
            return;
        }
        List<ChunkId> under = new ArrayList<>();
        reader.unlessLost(() -> Page.read(reader, id, 0)).ifPresent(page -> page.forEachLink(under::add, this::add));
        under.forEach(page -> addPage(reader, page));
        add(new ChunkRef(id, 0));
    }
}
