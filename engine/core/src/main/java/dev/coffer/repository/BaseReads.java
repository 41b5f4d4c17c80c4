package dev.coffer.repository;

import dev.coffer.index.BlockAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Loads a backup's delta bases. Once they come in the order in which they lie, it asks for the next ones early, so that a
 * base which is not in the cache costs no round trip. For one thread at a time.
 */
final class BaseReads {
    private static final int REACH_BLOCKS = 2 * BlockLoader.MAX_BLOCKS_AT_ONCE;

    private final Packs packs;
    private final ChunkReader reader;
    private @Nullable BlockAddress last;

    BaseReads(Packs packs, ChunkReader reader) {
        this.packs = packs;
        this.reader = reader;
    }

    /** Ends, without failing, when the block is decoded or known to be unreadable. */
    CompletableFuture<Boolean> load(BlockAddress block) {
        CompletableFuture<Boolean> loaded = reader.loadAhead(block);
        if (last != null && !block.equals(last) && follows(block, last)) {
            List<BlockAddress> missing = reader.missingAfter(block, REACH_BLOCKS);
            // Whole runs only, unless the very next block is wanted.
            if (missing.size() >= BlockLoader.MAX_BLOCKS_AT_ONCE
                    || (!missing.isEmpty() && follows(missing.getFirst(), block))) {
                reader.loadAhead(
                        missing.stream().limit(BlockLoader.MAX_BLOCKS_AT_ONCE).collect(Collectors.toSet()));
            }
        }
        last = block;
        return loaded;
    }

    private boolean follows(BlockAddress block, BlockAddress before) {
        return block.pack().equals(before.pack())
                && packs.index
                        .block(before)
                        .filter(known -> known.end() == block.position())
                        .isPresent();
    }
}
