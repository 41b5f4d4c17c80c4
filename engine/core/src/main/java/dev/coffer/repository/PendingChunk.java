package dev.coffer.repository;

import dev.coffer.chunk.Anchor;
import dev.coffer.chunk.ChunkId;
import java.util.List;

/** A chunk that a backup holds in memory. */
final class PendingChunk {
    final ChunkId id;
    final byte[] bytes;
    final List<Anchor> anchors;

    PendingChunk(ChunkId id, byte[] bytes, List<Anchor> anchors) {
        this.id = id;
        this.bytes = bytes;
        this.anchors = anchors;
    }
}
