package dev.coffer.repository;

import dev.coffer.chunk.ChunkId;
import dev.coffer.index.BlockAddress;
import dev.coffer.index.IndexedChunk;
import dev.coffer.pack.Block;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** The blocks that some steps of a restore will need, bases too, read in as few ranges as can be. For one thread. */
final class Stretch implements AutoCloseable {
    /** Blocks beyond this are left to be read when they are needed. */
    static final int MAX_BYTES = 3 << 20;

    private static final int MAX_BLOCKS = 24;

    private final Packs packs;
    private final BlockLoader loader;
    private final Set<BlockAddress> needed = new HashSet<>();
    private final NavigableMap<BlockAddress, Block> toRead = new TreeMap<>();
    private CompletableFuture<?> reads = CompletableFuture.completedFuture(null);
    private int bytes;

    /** Takes over one permit of {@link Packs#stretchesAhead}. */
    Stretch(Packs packs, BlockLoader loader) {
        this.packs = packs;
        this.loader = loader;
    }

    void add(ChunkId chunk) {
        add(chunk, copy -> true);
    }

    /** Leaves room for a last block with its bases. */
    boolean isFull() {
        return bytes >= MAX_BYTES * 2 / 3 || toRead.size() >= MAX_BLOCKS * 2 / 3;
    }

    void beginReading() {
        List<BlockAddress> run = new ArrayList<>();
        toRead.forEach((address, block) -> {
            run.add(address);
            if (!toRead.containsKey(new BlockAddress(address.pack(), block.end()))) {
                List<SealedBlock> sealed = SealedBlock.read(
                        packs.store,
                        address.pack(),
                        run.stream().map(toRead::get).toList());
                for (int i = 0; i < run.size(); i++) {
                    loader.expect(run.get(i), sealed.get(i));
                }
                reads = CompletableFuture.allOf(reads, sealed.getFirst().range());
                run.clear();
            }
        });
    }

    boolean needs(BlockAddress block) {
        return needed.contains(block);
    }

    /** Lets go of the decoded blocks that have served their purpose. */
    void release(Predicate<BlockAddress> neededLater) {
        needed.stream().filter(neededLater.negate()).forEach(loader::releaseIfAllTaken);
    }

    @Override
    public void close() {
        toRead.keySet().forEach(loader::expectNoMore);
        var unused = reads.whenComplete((nothing, failure) -> packs.stretchesAhead.release());
    }

    private void add(ChunkId chunk, Predicate<IndexedChunk.Copy> allowed) {
        packs.likelyCopy(chunk, allowed)
                .filter(address -> needed.add(address) && !loader.has(address))
                .ifPresent(address -> packs.index.block(address).ifPresent(block -> add(address, block)));
    }

    private void add(BlockAddress address, Block block) {
        if (bytes + block.sealedLength() <= MAX_BYTES && toRead.size() < MAX_BLOCKS) {
            bytes += block.sealedLength();
            toRead.put(address, block);
            block.bases().forEach(base -> add(base, copy -> !copy.delta()));
        }
    }
}
