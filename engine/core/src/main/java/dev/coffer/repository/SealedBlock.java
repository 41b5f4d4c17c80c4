package dev.coffer.repository;

import dev.coffer.concurrent.Background;
import dev.coffer.encoding.RandomId;
import dev.coffer.pack.Block;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Store;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A block that is on its way from the store, in one range with its neighbours. */
record SealedBlock(CompletableFuture<byte[]> range, int offset) {
    /** Begins one read for blocks that follow one another in a pack. */
    static List<SealedBlock> read(Store store, RandomId pack, List<Block> run) {
        int start = run.getFirst().position();
        CompletableFuture<byte[]> range = Background.supply(
                () -> store.read(ObjectName.pack(pack), start, run.getLast().end() - start));
        return run.stream()
                .map(block -> new SealedBlock(range, block.position() - start))
                .toList();
    }
}
