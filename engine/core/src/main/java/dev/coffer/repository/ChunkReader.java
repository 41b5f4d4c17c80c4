package dev.coffer.repository;

import static java.util.Objects.requireNonNull;

import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkKind;
import dev.coffer.chunk.ChunkRef;
import dev.coffer.chunk.ContentSource;
import dev.coffer.chunk.ReadAhead;
import dev.coffer.concurrent.Background;
import dev.coffer.error.CofferException;
import dev.coffer.error.DamagedException;
import dev.coffer.error.FrozenException;
import dev.coffer.error.NotFoundException;
import dev.coffer.error.StorageException;
import dev.coffer.error.UnavailableException;
import dev.coffer.index.BlockAddress;
import dev.coffer.index.IndexedChunk;
import dev.coffer.pack.Block;
import dev.coffer.store.ObjectName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Reads chunks for one piece of work. Each is checked against its id, and read from another copy if the first fails.
 * Callers must not change the arrays. Safe for many threads.
 */
public final class ChunkReader implements ContentSource, AutoCloseable {
    private static final int ATTEMPTS = 2;
    private static final byte[] LOST = new byte[0];

    private final Packs packs;
    private final BlockLoader loader;
    private final SecondLook look;

    /** Reads everything from the store. */
    ChunkReader(Packs packs) {
        this(packs, Caching.NOTHING);
    }

    ChunkReader(Packs packs, Caching caching) {
        this.packs = packs;
        this.look = new SecondLook(packs);
        this.loader = new BlockLoader(packs, caching, this::readBases);
    }

    @Override
    public byte[] read(ChunkKind kind, ChunkId id) {
        return readAll(kind, List.of(id), copy -> true).getFirst();
    }

    /** Zero if the index does not know it. */
    public int lengthOf(ChunkId id) {
        return packs.index.chunk(id).length();
    }

    @Override
    public <T> ReadAhead<T> readAhead(Iterator<T> plan, Function<T, Optional<ChunkRef>> need) {
        return new ReadAhead<>(
                new Prefetch<>(packs, loader, plan, need),
                Block.MAX_BYTES,
                need,
                ids -> readAll(ChunkKind.DATA, ids, copy -> true),
                packs.batchesAhead);
    }

    @Override
    public <T> ReadAhead<T> salvageAhead(Iterator<T> plan, Function<T, Optional<ChunkRef>> need) {
        return new ReadAhead<>(
                new Prefetch<>(packs, loader, plan, need),
                Block.MAX_BYTES,
                need,
                this::readWhatIsLeft,
                packs.batchesAhead);
    }

    /**
     * Empty if the read meets damage, or a fault that stays while the rest of the store answers, as a bad sector does.
     *
     * @throws StorageException if the store is out of reach or the data must be thawed, which says nothing against any data
     */
    @Override
    public <T> Optional<T> unlessLost(Supplier<T> read) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            try {
                return Optional.of(read.get());
            } catch (DamagedException e) {
                requireStore();
                break;
            } catch (UnavailableException | FrozenException e) {
                throw e;
            } catch (StorageException e) {
                requireStore();
            }
        }
        return Optional.empty();
    }

    @Override
    public void close() {
        loader.close();
    }

    /** They come from plain blocks only, so that deltas cannot chain. */
    List<byte[]> readBases(List<ChunkId> bases) {
        if (bases.stream().mapToLong(base -> packs.index.chunk(base).length()).sum() > Block.MAX_BASE_BYTES) {
            throw new DamagedException("A delta block's bases are larger than those of any block may be.");
        }
        return readAll(ChunkKind.DATA, bases, copy -> !copy.delta());
    }

    /** Reads one copy of a block, whatever other copies there are, and checks all its chunks. */
    void check(BlockAddress address) {
        DecodedBlock decoded =
                Background.await(requireNonNull(loader.load(Set.of(address)).get(address)));
        ChunkKind kind = packs.index
                .pack(address.pack())
                .orElseThrow(() -> Packs.removed(address.pack()))
                .kind();
        decoded.ids().forEach(id -> take(kind, id, address, decoded));
    }

    /** Ends, without failing, when the block is cached or known to be unreadable. */
    CompletableFuture<Boolean> loadAhead(BlockAddress block) {
        return requireNonNull(loader.load(Set.of(block)).get(block)).handle((decoded, failure) -> failure == null);
    }

    /** Begins to load at most {@link BlockLoader#MAX_BLOCKS_AT_ONCE} blocks, neighbours in one read. */
    void loadAhead(Set<BlockAddress> blocks) {
        var unused = loader.load(blocks);
    }

    List<BlockAddress> missingAfter(BlockAddress block, int blocks) {
        return loader.missingAfter(block, blocks);
    }

    /** For a block that will not be needed again, so that it pushes no other reader's out. */
    void release(BlockAddress block) {
        packs.cache.remove(loader, block);
    }

    void requireStore() {
        try {
            var unused = packs.store.readChecked(ObjectName.DESCRIPTOR, 0, 1, bytes -> bytes);
        } catch (NotFoundException e) {
            throw new StorageException(
                    packs.store.location() + " holds no repository. Check that its disk is mounted.", e);
        }
    }

    private List<byte[]> readWhatIsLeft(List<ChunkId> ids) {
        return unlessLost(() -> readAll(ChunkKind.DATA, ids, copy -> true)).orElseGet(() -> {
            // A dying disk is slow to fail, so a block is not asked for again for each of its chunks.
            Set<BlockAddress> failed = new HashSet<>();
            return ids.stream().map(id -> readIfLeft(id, failed)).toList();
        });
    }

    private byte[] readIfLeft(ChunkId id, Set<BlockAddress> failed) {
        Optional<byte[]> chunk =
                unlessLost(() -> readAll(ChunkKind.DATA, List.of(id), copy -> !failed.contains(copy.block()))
                        .getFirst());
        if (chunk.isEmpty()) {
            packs.index.chunk(id).copies().stream()
                    .map(IndexedChunk.Copy::block)
                    .filter(block -> packs.cache.find(loader, block).isEmpty())
                    .forEach(failed::add);
        }
        return chunk.orElse(LOST);
    }

    private List<byte[]> readAll(ChunkKind kind, List<ChunkId> ids, Predicate<IndexedChunk.Copy> allowed) {
        List<BlockAddress> places = ids.stream()
                .map(id -> look.unlessFound(() -> packs.likelyCopy(id, allowed)).orElseThrow(() -> lost(id)))
                .toList();
        // Block by block, not chunk by chunk, so that each is needed once and few are in memory together.
        Map<BlockAddress, List<Integer>> wanted = new LinkedHashMap<>();
        for (int i = 0; i < ids.size(); i++) {
            wanted.computeIfAbsent(places.get(i), place -> new ArrayList<>()).add(i);
        }
        byte[][] chunks = new byte[ids.size()][];
        List<BlockAddress> blocks = List.copyOf(wanted.keySet());
        for (int from = 0; from < blocks.size(); from += BlockLoader.MAX_BLOCKS_AT_ONCE) {
            List<BlockAddress> slice =
                    blocks.subList(from, Math.min(blocks.size(), from + BlockLoader.MAX_BLOCKS_AT_ONCE));
            loader.load(Set.copyOf(slice)).forEach((address, block) -> {
                for (int i : requireNonNull(wanted.get(address))) {
                    chunks[i] = takeOrTryOthers(kind, ids.get(i), allowed, address, block);
                }
            });
        }
        return List.of(chunks);
    }

    private byte[] takeOrTryOthers(
            ChunkKind kind,
            ChunkId id,
            Predicate<IndexedChunk.Copy> allowed,
            BlockAddress first,
            CompletableFuture<DecodedBlock> loading) {
        Set<BlockAddress> failed = new HashSet<>();
        BlockAddress address = first;
        CofferException told = null;
        while (true) {
            try {
                return take(kind, id, address, Background.await(loading));
            } catch (UnavailableException e) {
                throw e;
            } catch (DamagedException | StorageException e) {
                failed.add(address);
                // A chunk is not lost while a copy of it can be thawed.
                told = told instanceof FrozenException ? told : e;
                // Looked up afresh: a backup may have stored the chunk anew.
                Predicate<IndexedChunk.Copy> untried = allowed.and(copy -> !failed.contains(copy.block()));
                address = look.unlessFound(() -> packs.bestCopy(id, untried)).orElse(null);
                if (address == null) {
                    throw told;
                }
                loading = requireNonNull(loader.load(Set.of(address)).get(address));
            }
        }
    }

    private byte[] take(ChunkKind kind, ChunkId id, BlockAddress address, DecodedBlock block) {
        try {
            return block.take(kind, id, packs.hasher);
        } catch (DamagedException e) {
            packs.damaged.found(address, e.getMessage());
            throw e;
        }
    }

    private static DamagedException lost(ChunkId id) {
        return new DamagedException("No readable pack holds chunk " + id + ". A verify task names what is damaged.");
    }
}
