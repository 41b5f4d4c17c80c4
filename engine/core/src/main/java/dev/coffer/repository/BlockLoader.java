package dev.coffer.repository;

import dev.coffer.chunk.ChunkId;
import dev.coffer.concurrent.Background;
import dev.coffer.crypto.ObjectCipher;
import dev.coffer.error.DamagedException;
import dev.coffer.error.FrozenException;
import dev.coffer.error.NotFoundException;
import dev.coffer.error.StorageException;
import dev.coffer.error.UnavailableException;
import dev.coffer.index.BlockAddress;
import dev.coffer.pack.Block;
import dev.coffer.store.ObjectName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Function;

/** Gets one reader's blocks from the store: neighbours in one read, and all of them side by side. */
final class BlockLoader implements AutoCloseable {
    static final int MAX_BLOCKS_AT_ONCE = 4;

    private record Load(BlockAddress address, Block block, CompletableFuture<DecodedBlock> result) {
        int end() {
            return block.position() + block.sealedLength();
        }

        boolean continues(Load before) {
            return address.equals(new BlockAddress(before.address.pack(), before.end()))
                    && block.isDelta() == before.block.isDelta();
        }
    }

    private final Packs packs;
    private final Function<List<ChunkId>, byte[]> dictionaries;

    BlockLoader(Packs packs, Function<List<ChunkId>, byte[]> dictionaries) {
        this.packs = packs;
        this.dictionaries = dictionaries;
    }

    /** Starts loading those of at most {@link #MAX_BLOCKS_AT_ONCE} blocks that are not cached. */
    Map<BlockAddress, CompletableFuture<DecodedBlock>> load(Set<BlockAddress> addresses) {
        Map<BlockAddress, CompletableFuture<DecodedBlock>> blocks = new HashMap<>();
        List<Load> wanted = new ArrayList<>();
        for (BlockAddress address : new TreeSet<>(addresses)) {
            packs.cache
                    .find(this, address)
                    .ifPresentOrElse(
                            cached -> blocks.put(address, cached),
                            () -> packs.index
                                    .block(address)
                                    .ifPresentOrElse(
                                            block -> wanted.add(new Load(address, block, new CompletableFuture<>())),
                                            () -> blocks.put(
                                                    address,
                                                    CompletableFuture.failedFuture(Packs.removed(address.pack())))));
        }
        List<List<Load>> runs = new ArrayList<>();
        for (Load load : wanted) {
            Optional<CompletableFuture<DecodedBlock>> begun =
                    packs.cache.claim(this, load.address(), load.block(), load.result());
            blocks.put(load.address(), begun.orElse(load.result()));
            if (begun.isEmpty()) {
                if (runs.isEmpty() || !load.continues(runs.getLast().getLast())) {
                    runs.add(new ArrayList<>());
                }
                runs.getLast().add(load);
            }
        }
        runs.forEach(run -> Thread.startVirtualThread(() -> loadRun(run)));
        return blocks;
    }

    @Override
    public void close() {
        packs.cache.removeAll(this);
    }

    private void loadRun(List<Load> run) {
        // Deltas wait for plain blocks, so the two must not compete for the same slots.
        Semaphore slots = run.getFirst().block().isDelta() ? packs.deltaBlocksLoading : packs.plainBlocksLoading;
        slots.acquireUninterruptibly(run.size());
        int start = run.getFirst().block().position();
        ObjectName pack = ObjectName.pack(run.getFirst().address().pack());
        CompletableFuture<byte[]> bytes = Background.supply(
                () -> packs.store.read(pack, start, run.getLast().end() - start));
        for (Load load : run) {
            Thread.startVirtualThread(() -> {
                try {
                    load.result().complete(decode(load, bytes, load.block().position() - start));
                } catch (RuntimeException | Error e) {
                    packs.cache.remove(this, load.address());
                    load.result().completeExceptionally(e);
                } finally {
                    slots.release();
                }
            });
        }
    }

    private DecodedBlock decode(Load load, CompletableFuture<byte[]> run, int offset) {
        Block block = load.block();
        // First and apart: a lost base says nothing against this block.
        byte[] dictionary = dictionaries.apply(block.bases());
        byte[] payload = open(load, run, offset);
        try {
            List<byte[]> chunks = packs.codecs.call(codec -> codec.decode(block, payload, dictionary));
            packs.damaged.readWell(load.address());
            return new DecodedBlock(load.address(), block, chunks);
        } catch (DamagedException e) {
            packs.damaged.found(load.address(), e.getMessage());
            throw e;
        }
    }

    /** A block that does not come right with its neighbours is asked for alone, which lets the store mend it. */
    private byte[] open(Load load, CompletableFuture<byte[]> run, int offset) {
        Block block = load.block();
        try {
            ObjectCipher cipher = packs.cipher(load.address().pack());
            byte[] bytes = Background.await(run);
            return packs.codecs.call(codec -> cipher.open(block.position(), bytes, offset, block.sealedLength()));
        } catch (UnavailableException | FrozenException e) {
            throw e;
        } catch (DamagedException | NotFoundException | StorageException e) {
            return packs.payload(load.address(), block);
        }
    }
}
