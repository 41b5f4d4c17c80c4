package dev.coffer.repository;

import dev.coffer.chunk.ChunkHasher;
import dev.coffer.chunk.ChunkKind;
import dev.coffer.chunk.Chunker;
import dev.coffer.concurrent.TaskGroup;
import dev.coffer.crypto.Keyring;
import dev.coffer.error.DamagedException;
import dev.coffer.error.NotFoundException;
import dev.coffer.error.StorageException;
import dev.coffer.error.TooNewException;
import dev.coffer.index.ChunkIndex;
import dev.coffer.index.DamagedBlocks;
import dev.coffer.index.Database;
import dev.coffer.pack.Block;
import dev.coffer.pack.CodecPool;
import dev.coffer.pack.PackTable;
import dev.coffer.pack.PackWriter;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Store;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** The packs of one repository, with what all its readers and writers share. */
final class Packs implements AutoCloseable {
    private static final int PARALLEL_TABLE_READS = 8;

    final Store store;
    final Keyring keyring;
    final ChunkHasher hasher;
    final ChunkIndex index;
    final DamagedBlocks damaged;
    final CodecPool codecs;
    final BlockCache cache;
    final HeldChunks held;
    final Semaphore blocksEncoding;
    final Semaphore packsUploading;
    final Semaphore plainBlocksLoading;
    final Semaphore deltaBlocksLoading;
    final Semaphore batchesAhead;

    private final RepositoryOptions options;
    private final Path spool;
    private final LongSupplier sequence;

    Packs(RepositoryOptions options, Keyring keyring, Database database, Path spool, LongSupplier sequence) {
        Capacity capacity = options.capacity();
        this.options = options;
        this.spool = spool;
        this.sequence = sequence;
        this.keyring = keyring;
        store = options.store();
        hasher = new ChunkHasher(keyring.chunkIds());
        index = new ChunkIndex(database);
        damaged = new DamagedBlocks(database);
        codecs = new CodecPool(capacity.threads());
        cache = new BlockCache(capacity.cacheBytes());
        held = new HeldChunks(capacity.heldBytes());
        blocksEncoding = new Semaphore(capacity.blocksEncoding(), true);
        packsUploading = new Semaphore(capacity.packsUploading(), true);
        plainBlocksLoading = new Semaphore(capacity.blocksLoading(), true);
        deltaBlocksLoading = new Semaphore(capacity.blocksLoading(), true);
        batchesAhead = new Semaphore(capacity.batchesAhead());
    }

    /** Blocks shrink with the store's limit, so that several fit in a pack. */
    int blockBytes() {
        return Math.clamp(options.packBytes() / 4, Chunker.MAX_BYTES, Block.MAX_BYTES);
    }

    PackWriter start(ChunkKind kind) {
        return new PackWriter(keyring.newObject(ObjectKind.PACK, options.random()), kind, options.packBytes(), spool);
    }

    /** Makes a pack durable, and only then known. */
    PackTable publish(PackWriter pack, boolean full) {
        PackTable table = pack.store(store, sequence.getAsLong(), full);
        index.add(table);
        return table;
    }

    /** Indexes the packs that are new in the store, and reports each that is unreadable or gone. */
    void catchUp(Consumer<String> damage) {
        AtomicLong unaccounted = new AtomicLong();
        index.forEachPack(pack -> unaccounted.incrementAndGet());
        try (TaskGroup reads = new TaskGroup(PARALLEL_TABLE_READS)) {
            store.list(ObjectKind.PACK, listed -> {
                if (index.pack(listed.name().id()).isPresent()) {
                    unaccounted.decrementAndGet();
                } else {
                    reads.add(() -> indexTable(listed, damage));
                }
            });
            reads.finish();
        }
        if (unaccounted.get() > 0) {
            index.forEachPack(pack -> {
                if (store.size(ObjectName.pack(pack)).isEmpty()) {
                    damage.accept(ObjectName.pack(pack) + " is gone from the store, though no server deleted it.");
                }
            });
        }
    }

    private void indexTable(Store.Listed pack, Consumer<String> damage) {
        try {
            index.add(PackTable.read(store, pack, keyring));
        } catch (DamagedException | TooNewException | NotFoundException | StorageException e) {
            damage.accept(e.getMessage());
        }
    }

    @Override
    public void close() {
        codecs.close();
    }
}
