package dev.coffer.repository;

import dev.coffer.chunk.ChunkId;
import dev.coffer.index.BlockAddress;
import dev.coffer.index.ChunkIndex;
import dev.coffer.index.IndexedChunk;
import dev.coffer.pack.Block;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Guesses where a chunk lies without asking the index. Files are met in much the order in which they were stored, so a few
 * chunks of one block foretell the rest. A block never changes, so a guess can be wrong only in that its pack has gone.
 * Safe for many threads.
 */
final class BlockMates {
    private static final int SLOTS = 1 << 14;
    private static final int RECENT_BLOCKS = 8;

    /** Reading a block's row can cost as much as a hundred look-ups, so chance must not set it off. */
    private static final int MEETINGS_THAT_FORETELL = 3;

    private record Mate(ChunkId id, IndexedChunk.Copy copy) {}

    private final ChunkIndex index;
    private final AtomicReferenceArray<@Nullable Mate> slots = new AtomicReferenceArray<>(SLOTS);
    private final SequencedMap<BlockAddress, Integer> meetings = new LinkedHashMap<>();

    BlockMates(ChunkIndex index) {
        this.index = index;
    }

    /** The guess if it will do, or else what is chosen from the index's row. */
    Optional<IndexedChunk.Copy> find(
            ChunkId id,
            Predicate<IndexedChunk.Copy> willDo,
            Function<IndexedChunk, Optional<IndexedChunk.Copy>> choose) {
        Mate mate = slots.get(slotOf(id));
        if (mate != null && mate.id().equals(id) && willDo.test(mate.copy())) {
            return Optional.of(mate.copy());
        }
        Optional<IndexedChunk.Copy> chosen = choose.apply(index.chunk(id));
        chosen.ifPresent(this::meet);
        return chosen;
    }

    private void meet(IndexedChunk.Copy copy) {
        if (countMeeting(copy.block()) == MEETINGS_THAT_FORETELL) {
            for (Block.Member member :
                    index.block(copy.block()).map(Block::chunks).orElse(List.of())) {
                slots.setRelease(slotOf(member.id()), new Mate(member.id(), copy));
            }
        }
    }

    /** For when a pack has gone. Wrong guesses do no harm, but a restore would not read ahead. */
    synchronized void clear() {
        meetings.clear();
        for (int slot = 0; slot < SLOTS; slot++) {
            slots.setRelease(slot, null);
        }
    }

    private synchronized int countMeeting(BlockAddress block) {
        int count = meetings.merge(block, 1, Integer::sum);
        if (meetings.size() > RECENT_BLOCKS) {
            meetings.pollFirstEntry();
        }
        return count;
    }

    private static int slotOf(ChunkId id) {
        return (int) id.first() & (SLOTS - 1);
    }
}
