package dev.coffer.repository;

import dev.coffer.index.BlockAddress;
import dev.coffer.pack.Block;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.CompletableFuture;

/**
 * Decoded blocks, the least recently used going first. Readers share the room but not the blocks: a restore then
 * shows that the store can be read now, and no delta is built on a base that survives only in memory.
 */
final class BlockCache {
    /** What a chunk takes beside its bytes. */
    private static final int CHUNK_OVERHEAD_BYTES = 200;

    private record Key(Object reader, BlockAddress address) {}

    private record Slot(CompletableFuture<DecodedBlock> block, long bytes) {}

    private final long maxBytes;
    private final SequencedMap<Key, Slot> slots = new LinkedHashMap<>();
    private long usedBytes;

    BlockCache(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    /** The block, which may still be loading. */
    synchronized Optional<CompletableFuture<DecodedBlock>> find(Object reader, BlockAddress address) {
        Key key = new Key(reader, address);
        Slot slot = slots.get(key);
        if (slot == null) {
            return Optional.empty();
        }
        slots.putLast(key, slot);
        return Optional.of(slot.block());
    }

    /** Empty if the caller is to load the block, or else what another thread has begun. */
    synchronized Optional<CompletableFuture<DecodedBlock>> claim(
            Object reader, BlockAddress address, Block block, CompletableFuture<DecodedBlock> loading) {
        Slot slot = new Slot(loading, block.length() + (long) block.chunks().size() * CHUNK_OVERHEAD_BYTES);
        Slot earlier = slots.putIfAbsent(new Key(reader, address), slot);
        if (earlier != null) {
            return Optional.of(earlier.block());
        }
        usedBytes += slot.bytes();
        while (usedBytes > maxBytes) {
            usedBytes -= slots.pollFirstEntry().getValue().bytes();
        }
        return Optional.empty();
    }

    synchronized void remove(Object reader, BlockAddress address) {
        Slot slot = slots.remove(new Key(reader, address));
        usedBytes -= slot == null ? 0 : slot.bytes();
    }

    synchronized void removeAll(Object reader) {
        List.copyOf(slots.keySet()).forEach(key -> remove(reader, key.address()));
    }
}
