package dev.coffer.repository;

import dev.coffer.chunk.ChunkHasher;
import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkKind;
import dev.coffer.error.DamagedException;
import dev.coffer.index.BlockAddress;
import dev.coffer.pack.Block;
import dev.coffer.store.ObjectName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The chunks of a block that opened, each checked against its id when it is first taken. */
final class DecodedBlock {
    private final BlockAddress address;
    private final Map<ChunkId, byte[]> chunks = new HashMap<>();
    private final Map<ChunkId, ChunkKind> checked = new ConcurrentHashMap<>();

    DecodedBlock(BlockAddress address, Block block, List<byte[]> decoded) {
        this.address = address;
        for (int i = 0; i < decoded.size(); i++) {
            chunks.put(block.chunks().get(i).id(), decoded.get(i));
        }
    }

    Set<ChunkId> ids() {
        return chunks.keySet();
    }

    boolean isAllTaken() {
        return checked.size() == chunks.size();
    }

    byte[] take(ChunkKind kind, ChunkId id, ChunkHasher hasher) {
        byte[] chunk = chunks.get(id);
        if (chunk == null || (checked.get(id) != kind && !hasher.id(kind, chunk).equals(id))) {
            throw new DamagedException("A chunk in %s at byte %d does not match its id."
                    .formatted(ObjectName.pack(address.pack()), address.position()));
        }
        checked.put(id, kind);
        return chunk;
    }
}
