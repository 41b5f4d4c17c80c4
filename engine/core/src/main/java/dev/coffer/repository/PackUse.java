package dev.coffer.repository;

import static java.util.Objects.requireNonNull;

import dev.coffer.encoding.RandomId;
import dev.coffer.index.BlockAddress;
import dev.coffer.index.ChunkIndex;
import dev.coffer.pack.Block;
import dev.coffer.scratch.Lookahead;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * How much of a pack stays.
 *
 * @param wasteBytes what copying the rest out would save
 * @param hasUnkept whether any chunk would go, however small
 * @param unsound whether a block that stays cannot be read
 * @param mustGo whether it has damage that other packs make up for, or an earlier reclaim has condemned it
 */
record PackUse(
        RandomId id,
        ChunkIndex.IndexedPack pack,
        List<KeptBlock> blocks,
        long wasteBytes,
        boolean hasUnkept,
        boolean unsound,
        boolean mustGo) {
    /** Visits every pack of the index but those that must stay cold, in the order of their ids. */
    static void forEach(Packs packs, Survey survey, Consumer<PackUse> visitor) {
        Lookahead<KeptBlock> kept = survey.blocks();
        packs.index.forEachPack(id -> {
            List<KeptBlock> blocks = new ArrayList<>();
            while (kept.hasNext()
                    && requireNonNull(kept.peek()).address().pack().compareTo(id) <= 0) {
                blocks.add(kept.next());
            }
            PackUse use = of(packs, survey, id, blocks);
            if (survey.cold.allowsSweeping(use)) {
                visitor.accept(use);
            }
        });
    }

    long keptBytes() {
        return pack.size() - wasteBytes;
    }

    int keptChunks() {
        return blocks.stream().mapToInt(block -> block.chunks().size()).sum();
    }

    int wastePercent() {
        return (int) (100 * wasteBytes / pack.size());
    }

    private static PackUse of(Packs packs, Survey survey, RandomId id, List<KeptBlock> kept) {
        ChunkIndex.IndexedPack pack = packs.index.pack(id).orElseThrow(() -> Packs.removed(id));
        List<Block> all = packs.index.blocksOf(id);
        long waste = kept.isEmpty()
                ? pack.size()
                : all.stream().mapToLong(Block::sealedLength).sum()
                        - kept.stream().mapToLong(KeptBlock::keptBytes).sum();
        return new PackUse(
                id,
                pack,
                kept,
                waste,
                all.size() != kept.size() || !kept.stream().allMatch(KeptBlock::staysWhole),
                !kept.stream().map(KeptBlock::address).allMatch(survey::isSound),
                packs.pins.isCondemned(id)
                        || !all.stream().allMatch(block -> survey.isSound(new BlockAddress(id, block.position()))));
    }
}
