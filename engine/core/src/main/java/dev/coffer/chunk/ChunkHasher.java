package dev.coffer.chunk;

import dev.coffer.crypto.KeyedHash;
import dev.coffer.crypto.Sha256;
import java.nio.ByteBuffer;

/** Names chunks. Safe for many threads. */
public final class ChunkHasher {
    private final KeyedHash ids;

    public ChunkHasher(KeyedHash ids) {
        this.ids = ids;
    }

    /** What a client calls a chunk, having no key. */
    public static ChunkId plainName(byte[] chunk) {
        return ChunkId.read(ByteBuffer.wrap(Sha256.of(chunk)));
    }

    public ChunkId id(ChunkKind kind, byte[] chunk) {
        return idOfNamed(kind, plainName(chunk));
    }

    public ChunkId idOfNamed(ChunkKind kind, ChunkId plainName) {
        return ChunkId.read(ByteBuffer.wrap(ids.of(new byte[] {kind.code()}, plainName.bytes())));
    }
}
