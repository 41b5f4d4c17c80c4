package dev.coffer.repository;

import dev.coffer.chunk.ChunkId;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.DamagedException;
import dev.coffer.index.BlockAddress;
import dev.coffer.index.IndexedChunk;
import dev.coffer.progress.Progress;
import dev.coffer.repository.KeptBlock.Need;
import dev.coffer.scratch.Groups;
import dev.coffer.scratch.Lookahead;
import dev.coffer.scratch.Scratch;
import dev.coffer.scratch.Sorter;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Which copy of each live chunk stays, and of each base of the deltas among them. It is worked out by sorting, so its
 * memory does not grow with the repository.
 */
final class Survey implements AutoCloseable {
    /**
     * One base of a delta block that stays.
     *
     * @param cost the base's stored bytes for each byte of content
     * @param share this block's part of the bytes that the base takes only for the sake of deltas; 0 if it is live itself
     */
    record Base(ChunkId id, float cost, float share) {}

    final ColdRules cold;
    private final Packs packs;
    private final BaseCheck baseCheck;
    private final Set<BlockAddress> unreadable;
    private final Sorter kept;
    private final Sorter basesByBlock;

    /** {@code live} has a row for each live chunk: its id, and a job that has it. */
    Survey(Packs packs, Scratch scratch, Sorter live, Set<BlockAddress> unreadable, ColdRules cold, Progress progress) {
        this.cold = cold;
        this.packs = packs;
        this.baseCheck = new BaseCheck(packs.index);
        this.unreadable = unreadable;
        this.kept = scratch.newSorter();
        this.basesByBlock = scratch.newSorter();
        try (Sorter usersByBase = scratch.newSorter()) {
            for (Groups chunks = new Groups(live, ChunkId.BYTES); chunks.hasNext(); ) {
                progress.throwIfCancelled();
                Sorter.Row row = chunks.nextFirst();
                ChunkId id = ChunkId.read(ByteBuffer.wrap(row.key));
                keep(id, packs.index.chunk(id).copies(), RandomId.read(ByteBuffer.wrap(row.value)));
            }
            blocks().forEachRemaining(block -> block.block()
                    .bases()
                    .forEach(base ->
                            usersByBase.add(base.bytes(), block.address().bytes())));
            keepBases(usersByBase, new Groups(live, ChunkId.BYTES));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** In the order of their addresses. */
    Lookahead<KeptBlock> blocks() {
        Groups rows = new Groups(kept, BlockAddress.BYTES);
        return new Lookahead<>() {
            @Override
            protected @Nullable KeptBlock find() {
                return rows.hasNext() ? toBlock(rows.next()) : null;
            }
        };
    }

    void forEachDelta(BiConsumer<KeptBlock, List<Base>> visitor) {
        Groups bases = new Groups(basesByBlock, BlockAddress.BYTES);
        blocks().forEachRemaining(block -> {
            if (block.block().isDelta()) {
                visitor.accept(
                        block,
                        bases.next().stream()
                                .map(row -> ByteBuffer.wrap(row.value))
                                .map(row -> new Base(ChunkId.read(row), row.getFloat(), row.getFloat()))
                                .toList());
            }
        });
    }

    boolean isSound(BlockAddress block) {
        return !packs.damaged.contains(block) && !unreadable.contains(block);
    }

    @Override
    public void close() {
        try (kept) {
            basesByBlock.close();
        }
    }

    private void keepBases(Sorter usersByBase, Groups live) {
        for (Groups bases = new Groups(usersByBase, ChunkId.BYTES); bases.hasNext(); ) {
            List<Sorter.Row> users = bases.next();
            ChunkId id = ChunkId.read(ByteBuffer.wrap(users.getFirst().key));
            IndexedChunk chunk = packs.index.chunk(id);
            float cost = keep(
                            id,
                            chunk.copies().stream()
                                    .filter(copy -> !copy.delta())
                                    .toList(),
                            null)
                    .cost();
            float share = live.skipTo(id.bytes()) ? 0 : cost * chunk.length() / users.size();
            byte[] row = ByteBuffer.allocate(ChunkId.BYTES + 2 * Float.BYTES)
                    .put(id.bytes())
                    .putFloat(cost)
                    .putFloat(share)
                    .array();
            users.forEach(user -> basesByBlock.add(user.value, row));
        }
    }

    /** Keeps the best copy or, if none is sound, all: one of them may be mended yet. */
    private IndexedChunk.Copy keep(ChunkId id, List<IndexedChunk.Copy> copies, @Nullable RandomId job) {
        if (copies.isEmpty()) {
            // What is lost may come back, and be a delta on what looks unused now.
            throw new DamagedException(
                    "Nothing is deleted while data that a snapshot needs is lost. Run verify to see which; then repair, back that data up again, or purge those snapshots.");
        }
        Optional<IndexedChunk.Copy> best = copies.stream()
                .filter(copy -> isSound(copy.block()))
                .min(Comparator.comparing(baseCheck::lacksBases)
                        .thenComparing(copy -> cold.isFrozen(copy.block()))
                        .thenComparing(
                                copy -> packs.pins.isCondemned(copy.block().pack()))
                        .thenComparing(IndexedChunk.Copy::delta));
        boolean hasRival = best.isPresent() && copies.size() > 1;
        List<IndexedChunk.Copy> staying = best.map(List::of).orElse(copies);
        if (hasRival && cold.isFrozen(best.get().block())) {
            // No copy goes for the sake of one that cannot be read now.
            hasRival = false;
            staying = copies.stream()
                    .filter(copy -> copy.equals(best.get()) || !baseCheck.lacksBases(copy))
                    .toList();
        }
        byte[] need = new Need(job, hasRival).bytes();
        staying.forEach(copy -> kept.add(
                ByteBuffer.allocate(BlockAddress.BYTES + ChunkId.BYTES)
                        .put(copy.block().bytes())
                        .put(id.bytes())
                        .array(),
                need));
        return best.orElse(copies.getFirst());
    }

    /** A chunk that is live and a base has two rows, of which the first says more. */
    private KeptBlock toBlock(List<Sorter.Row> rows) {
        BlockAddress address = BlockAddress.read(ByteBuffer.wrap(rows.getFirst().key));
        Map<ChunkId, Need> chunks = new HashMap<>();
        rows.forEach(row -> chunks.putIfAbsent(
                ChunkId.read(ByteBuffer.wrap(row.key).position(BlockAddress.BYTES)), Need.read(row.value)));
        return new KeptBlock(
                address, packs.index.block(address).orElseThrow(() -> Packs.removed(address.pack())), chunks);
    }
}
