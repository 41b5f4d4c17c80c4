package dev.coffer.chunk;

/** Takes the chunks of one backup, and names them. It keeps the arrays. Safe for many threads. */
public interface ChunkSink {
    /** Cuts as every other backup in the repository does. */
    Chunker newChunker(Chunker.Sink sink);

    ChunkId putData(byte[] bytes, AnchorHasher.Place place);

    ChunkId putPage(byte[] bytes);

    /** Whether a tree may use a chunk without putting it again. */
    boolean has(ChunkId id);
}
