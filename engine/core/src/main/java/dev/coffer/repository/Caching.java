package dev.coffer.repository;

import dev.coffer.chunk.ChunkKind;

/** What a reader takes from the {@link DiskCache}, and so does not ask the store for. */
enum Caching {
    /** For whatever judges the store. */
    NOTHING,

    /** A restore so shows that the store gives the content now. It turns to the cache for what the store has lost. */
    PAGES,

    PAGES_AND_BASES;

    boolean covers(ChunkKind kind) {
        return this == PAGES_AND_BASES || (this == PAGES && kind == ChunkKind.PAGE);
    }
}
