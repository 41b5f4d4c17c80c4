package dev.coffer.chunk;

/** Gives chunks by their ids. Callers must not change the arrays. Safe for many threads. */
public interface ChunkSource {
    /**
     * Reads one chunk.
     *
     * @throws dev.coffer.error.DamagedException if no copy of it is whole
     */
    byte[] read(ChunkKind kind, ChunkId id);
}
