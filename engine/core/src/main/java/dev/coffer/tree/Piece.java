package dev.coffer.tree;

import dev.coffer.chunk.ChunkRef;
import org.jspecify.annotations.Nullable;

/**
 * The wanted part of a span that needs no further page: of one data chunk, or of zeros.
 *
 * @param chunk null for zeros
 * @param offset where the part begins in the chunk
 */
public record Piece(@Nullable ChunkRef chunk, int offset, long length) {}
