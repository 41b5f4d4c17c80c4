package dev.coffer.repository;

import dev.coffer.chunk.ChunkKind;
import dev.coffer.concurrent.Mutex;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.DamagedException;
import dev.coffer.index.BlockAddress;
import dev.coffer.pack.Block;
import dev.coffer.store.Disk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Copies of blocks of pages and of delta bases on the state's disk, sealed as they lie in their packs. It holds only
 * blocks of packs that are in the index. No trouble with its disk fails a read or a backup. Safe for many threads.
 */
final class DiskCache {
    /** Left free on the disk, for the index and for the packs that are being written. */
    static final long SPARED_BYTES = 512 << 20;

    private static final Logger LOG = LoggerFactory.getLogger(DiskCache.class);

    /** Gives a block's sealed bytes, in an array. */
    interface Source {
        ByteBuffer get() throws IOException;
    }

    private interface Change {
        void make() throws IOException;
    }

    private final CacheFolder folder;
    private final boolean isOn;
    private final CacheLedger ledger;
    private final Function<RandomId, Optional<ChunkKind>> indexed;
    private final InstantSource clock;
    private final LongSupplier freeBytes;
    private final Mutex mutex = new Mutex();
    private final AtomicLong hits = new AtomicLong();
    private final AtomicLong misses = new AtomicLong();
    private boolean hasWarned;

    /** Takes over what an earlier run left, as far as it fits and its packs still exist. */
    DiskCache(
            Path root,
            long maxBytes,
            Function<RandomId, Optional<ChunkKind>> indexed,
            InstantSource clock,
            LongSupplier freeBytes) {
        this.folder = new CacheFolder(root);
        this.isOn = maxBytes > 0;
        this.ledger = new CacheLedger(maxBytes);
        this.indexed = indexed;
        this.clock = clock;
        this.freeBytes = freeBytes;
        attempt(this::load);
    }

    /** Only a plain chunk has anchors, and only one with anchors can become a base. */
    boolean wants(ChunkKind kind, Block block) {
        return isOn
                && (kind == ChunkKind.PAGE
                        || block.chunks().stream()
                                .anyMatch(chunk -> !chunk.anchors().isEmpty()));
    }

    boolean isOn() {
        return isOn;
    }

    boolean has(BlockAddress address) {
        return isOn && folder.has(address);
    }

    void countMiss() {
        misses.addAndGet(isOn ? 1 : 0);
    }

    /** What {@code open} makes of a block. One for which it throws a {@link DamagedException} is dropped. */
    Optional<byte[]> read(ChunkKind kind, BlockAddress address, Block block, UnaryOperator<byte[]> open) {
        try {
            byte[] payload = open.apply(folder.read(address, block.sealedLength()));
            hits.incrementAndGet();
            attempt(() -> useIfThere(kind, address.pack(), 0));
            return Optional.of(payload);
        } catch (IOException | DamagedException e) {
            countMiss();
            attempt(() -> useIfThere(kind, address.pack(), -folder.delete(address)));
            return Optional.empty();
        }
    }

    /** Takes in a block that is known to be right, if it is wanted and there is room. */
    void offer(ChunkKind kind, RandomId pack, Block block, Source sealed) {
        if (!wants(kind, block)) {
            return;
        }
        BlockAddress address = new BlockAddress(pack, block.position());
        attempt(() -> {
            long folderRoom = ledger.contains(pack) ? 0 : CacheFolder.roomFor(0);
            long room = CacheFolder.roomFor(block.sealedLength());
            // Asked under the lock, so that nothing is added once the pack has been removed.
            if (indexed.apply(pack).isPresent() && !folder.has(address) && makeRoom(kind, pack, folderRoom + room)) {
                ledger.use(kind, pack, folderRoom, clock.instant());
                folder.write(address, sealed.get());
                useIfThere(kind, pack, room);
            }
        });
    }

    /** For a pack that has left the index. */
    void remove(RandomId pack) {
        attempt(() -> evict(pack));
    }

    /** Makes sure that nothing is left of packs that have left the index, or throws. */
    void purge() {
        mutex.run(() -> {
            try {
                var unused = folder.keepOnly(pack -> indexed.apply(pack).isPresent());
            } catch (IOException e) {
                throw Disk.failure("clear the cache", folder.root(), e);
            }
        });
    }

    /** Gives room back if something else has filled the disk. */
    void spareTheDisk() {
        attempt(() -> evictWhile(() -> freeBytes.getAsLong() < SPARED_BYTES / 2));
    }

    CacheUse use() {
        return new CacheUse(ledger.bytes(), hits.get(), misses.get());
    }

    private void load() throws IOException {
        Map<RandomId, Instant> lastUses = new HashMap<>();
        for (RandomId pack : folder.keepOnly(pack -> isOn && indexed.apply(pack).isPresent())) {
            lastUses.put(pack, folder.lastUse(pack));
        }
        for (Map.Entry<RandomId, Instant> use : lastUses.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .toList()) {
            RandomId pack = use.getKey();
            ledger.use(indexed.apply(pack).orElseThrow(), pack, folder.roomTaken(pack), use.getValue());
        }
        evictWhile(() -> !ledger.hasRoomFor(0) || freeBytes.getAsLong() < SPARED_BYTES / 2);
    }

    private boolean makeRoom(ChunkKind kind, RandomId pack, long room) throws IOException {
        while (!ledger.hasRoomFor(room) || freeBytes.getAsLong() - room < SPARED_BYTES) {
            Optional<RandomId> other = ledger.givesWayTo(kind, clock.instant());
            if (other.isEmpty() || other.get().equals(pack)) {
                return false;
            }
            evict(other.get());
        }
        return true;
    }

    private void evictWhile(BooleanSupplier tooFull) throws IOException {
        while (ledger.leastNeeded().isPresent() && tooFull.getAsBoolean()) {
            evict(ledger.leastNeeded().orElseThrow());
        }
    }

    private void evict(RandomId pack) throws IOException {
        ledger.remove(pack);
        folder.delete(pack);
    }

    private void useIfThere(ChunkKind kind, RandomId pack, long moreBytes) {
        if (ledger.contains(pack)) {
            ledger.use(kind, pack, moreBytes, clock.instant());
            folder.setLastUse(pack, clock.instant());
        }
    }

    private void attempt(Change change) {
        mutex.run(() -> {
            try {
                change.make();
            } catch (IOException | UncheckedIOException e) {
                if (!hasWarned) {
                    hasWarned = true;
                    LOG.warn(
                            "More is read from the store, since the cache fails. {}",
                            Disk.failure("keep the cache", folder.root(), e).getMessage());
                }
            }
        });
    }
}
