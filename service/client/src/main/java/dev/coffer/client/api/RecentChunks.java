package dev.coffer.client.api;

import dev.coffer.chunk.ChunkId;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The chunks that were used last, up to a size. Safe for many threads. */
public final class RecentChunks {
    private static final int OVERHEAD_BYTES = 128;

    private final Map<ChunkId, byte[]> chunks = new LinkedHashMap<>(16, 0.75f, true);
    private final long maxBytes;
    private long bytes;

    public RecentChunks(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    public synchronized Optional<byte[]> find(ChunkId id) {
        return Optional.ofNullable(chunks.get(id));
    }

    public synchronized void put(ChunkId id, byte[] chunk) {
        if (chunks.putIfAbsent(id, chunk) == null) {
            bytes += chunk.length + OVERHEAD_BYTES;
        }
        for (Iterator<byte[]> oldest = chunks.values().iterator(); bytes > maxBytes; oldest.remove()) {
            bytes -= oldest.next().length + OVERHEAD_BYTES;
        }
    }
}
