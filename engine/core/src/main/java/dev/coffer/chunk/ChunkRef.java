package dev.coffer.chunk;

/** A chunk that is wanted, with the length that it should have. */
public record ChunkRef(ChunkId id, int length) {}
