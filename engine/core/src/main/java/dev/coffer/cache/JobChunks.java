package dev.coffer.cache;

import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkRef;
import java.util.Collection;
import java.util.OptionalInt;

/**
 * The chunks that a job has held since the last reclaim, and so its clients may name. A chunk that is missing here is
 * only sent again. Safe for many threads.
 */
public interface JobChunks {
    /** Zero for a page. */
    OptionalInt lengthOf(ChunkId id);

    void add(Collection<ChunkRef> chunks);

    void clear();
}
