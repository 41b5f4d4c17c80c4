package dev.coffer.tree;

import dev.coffer.chunk.ChunkId;

/** A stretch of a file's content. A whole file is one span. */
public sealed interface Span {
    Span EMPTY = new Zeros(0);

    long length();

    /** A hole, or a run of zeros. */
    record Zeros(long length) implements Span {}

    /** One data chunk. */
    record Data(ChunkId id, long length) implements Span {}

    /** The spans that a page lists. */
    record Paged(ChunkId page, long length) implements Span {}
}
