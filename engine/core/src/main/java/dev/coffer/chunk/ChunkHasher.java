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

    public ChunkId id(ChunkKind kind, byte[] chunk) {
        return ChunkId.read(ByteBuffer.wrap(ids.of(new byte[] {kind.code()}, Sha256.of(chunk))));
    }
}
