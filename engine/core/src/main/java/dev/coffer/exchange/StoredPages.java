package dev.coffer.exchange;

import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkKind;
import dev.coffer.chunk.ChunkRef;
import dev.coffer.error.DamagedException;
import dev.coffer.error.StorageException;
import dev.coffer.error.UnavailableException;
import dev.coffer.repository.ChunkReader;
import dev.coffer.repository.ChunkWriter;
import dev.coffer.repository.Repository;
import dev.coffer.tree.Page;
import java.util.Optional;

/** Finds out whether all under a stored page is still there, and pins it for one backup. For one thread. */
final class StoredPages implements PageCheck.Links, AutoCloseable {
    private final ChunkWriter writer;
    private final ChunkReader reader;
    private final Outlines whole;

    StoredPages(Repository repository, ChunkWriter writer) {
        this.writer = writer;
        this.reader = repository.newReader();
        this.whole = new Outlines(repository.scratch());
    }

    Optional<Outline> findWhole(ChunkId page) {
        try {
            return Optional.of(page(page));
        } catch (UnavailableException e) {
            throw e;
        } catch (DamagedException | StorageException e) {
            // The client then sends it again, which heals it.
            return Optional.empty();
        }
    }

    @Override
    public ChunkRef data(ChunkId id) {
        return pinned(id);
    }

    @Override
    public Outline page(ChunkId id) {
        return whole.find(id).orElseGet(() -> {
            byte[] bytes = reader.read(ChunkKind.PAGE, pinned(id).id());
            PageCheck check = new PageCheck(this);
            check.translate(Page.decode(bytes));
            Outline outline = check.outline(id, bytes.length);
            whole.put(id, outline);
            return outline;
        });
    }

    @Override
    public void close() {
        try (whole) {
            reader.close();
        }
    }

    private ChunkRef pinned(ChunkId id) {
        int length = reader.lengthOf(id);
        // One that is being sent anew is not in the index yet, and counts as lost till then.
        if (length == 0 || !writer.has(id)) {
            throw new DamagedException("Chunk " + id + " is lost.");
        }
        return new ChunkRef(id, length);
    }
}
