package dev.coffer.index;

import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import dev.coffer.concurrent.Mutex;
import dev.coffer.error.CofferException;
import dev.coffer.error.NoSpaceException;
import dev.coffer.error.StorageException;
import dev.coffer.store.Disk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Predicate;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.CompactRangeOptions;
import org.rocksdb.CompressionType;
import org.rocksdb.IndexType;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.NativeLibraryLoader;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.Status;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * RocksDB, with its native handles and errors kept inside. Writes are atomic but not synced: a crash may lose the
 * latest, which the next start reads from the store again. On a full disk, writes wait in memory, so that deleting still
 * works. Safe for many threads, also while it is being closed.
 */
public final class Database implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Database.class);
    private static final long WRITE_BUFFER_BYTES = 8 << 20;
    private static final long CACHE_BYTES = 24 << 20;
    private static final int FILTER_BITS_PER_KEY = 10;
    private static final int MAX_OPEN_FILES = 256;
    private static final int ROWS_DELETED_AT_ONCE = 4096;
    private static final Duration CLOSE_POLL = Duration.ofMillis(1);
    private static final long MAX_OVERLAY_BYTES = 16 << 20;
    private static final long ROOM_TO_REOPEN_BYTES = 3 * WRITE_BUFFER_BYTES;

    static {
        loadLibrary();
    }

    /** Changes that are made together or not at all. */
    static final class Batch {
        private final Map<ByteString, Optional<ByteString>> changes = new HashMap<>();

        Batch put(byte[] key, byte[] value) {
            changes.put(ByteString.copyFrom(key), Optional.of(ByteString.copyFrom(value)));
            return this;
        }

        Batch put(byte[] key) {
            return put(key, new byte[0]);
        }

        Batch delete(byte[] key) {
            changes.put(ByteString.copyFrom(key), Optional.empty());
            return this;
        }
    }

    /** Sees one row, with its key past the prefix, and says whether to go on. */
    interface Visitor {
        boolean visit(ByteBuffer key, ByteBuffer value);
    }

    private interface Call<T> {
        T run() throws RocksDBException;
    }

    private final Path folder;
    private final LRUCache cache = new LRUCache(CACHE_BYTES, 2);
    private final BloomFilter filter = new BloomFilter(FILTER_BITS_PER_KEY);
    private final WriteOptions unsynced = new WriteOptions();
    private final Options options = new Options()
            .setCreateIfMissing(true)
            .setWriteBufferSize(WRITE_BUFFER_BYTES)
            // Most look-ups of a backup are for what is not there.
            .setMemtablePrefixBloomSizeRatio(0.03)
            .setMemtableWholeKeyFiltering(true)
            .setMaxOpenFiles(MAX_OPEN_FILES)
            .setCompressionType(CompressionType.NO_COMPRESSION)
            .setAllowFAllocate(false)
            .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
            .setKeepLogFileNum(1)
            .setTableFormatConfig(new BlockBasedTableConfig()
                    .setBlockCache(cache)
                    .setFilterPolicy(filter)
                    // Filters and indexes are paged through the cache, so memory does not grow with the repository.
                    .setCacheIndexAndFilterBlocks(true)
                    .setPinL0FilterAndIndexBlocksInCache(true)
                    .setIndexType(IndexType.kTwoLevelIndexSearch)
                    .setPartitionFilters(true));
    private final ReadWriteLock closing = new ReentrantReadWriteLock();
    private final Mutex writing = new Mutex();
    private volatile RocksDB rocks;
    /** Null while the disk takes writes. */
    private volatile @Nullable Overlay overlay;

    /** Opens the database, or an empty one in the place of a damaged one. */
    public Database(Path folder) {
        this.folder = folder;
        try {
            rocks = openOrReplace();
        } catch (RocksDBException | IOException e) {
            closeOptions();
            throw Disk.failure("open the index", folder, e);
        }
    }

    Optional<ByteBuffer> get(byte[] key) {
        return call(() -> {
            Overlay waiting = overlay;
            Optional<ByteString> changed =
                    waiting == null ? null : waiting.rows().get(ByteString.copyFrom(key));
            return (changed == null ? Optional.ofNullable(rocks.get(key)) : changed.map(ByteString::toByteArray))
                    .map(ByteBuffer::wrap);
        });
    }

    void write(Batch batch) {
        reopenIfThereIsRoom();
        call(() -> writing.get(() -> {
            if (overlay == null && writeUnlessFull(batch.changes)) {
                return true;
            }
            Overlay more = requireNonNullElse(overlay, Overlay.EMPTY).with(batch.changes);
            if (more.bytes() > MAX_OVERLAY_BYTES) {
                throw new NoSpaceException(
                        "The disk that holds " + folder + " is full. Free some space and try again.");
            }
            overlay = more;
            return true;
        }));
    }

    void scan(byte[] prefix, Visitor visitor) {
        scan(prefix, prefix, visitor);
    }

    /** Visits the rows under a prefix in the order of their keys, starting at {@code from}. */
    void scan(byte[] prefix, byte[] from, Visitor visitor) {
        call(() -> {
            Overlay waiting = requireNonNullElse(overlay, Overlay.EMPTY);
            // Without a bound, a seek would go through all the deleted rows that follow the prefix.
            try (Slice end = new Slice(after(prefix));
                    ReadOptions bounded = new ReadOptions().setIterateUpperBound(end);
                    RocksIterator rows = rocks.newIterator(bounded)) {
                rows.seek(from);
                for (MergedRows merged = new MergedRows(rows, waiting, from); merged.advance(); ) {
                    byte[] key = merged.key();
                    boolean under = key.length >= prefix.length
                            && Arrays.equals(key, 0, prefix.length, prefix, 0, prefix.length);
                    if (!under
                            || !visitor.visit(
                                    ByteBuffer.wrap(key).position(prefix.length), ByteBuffer.wrap(merged.value()))) {
                        break;
                    }
                }
                rows.status();
                return true;
            }
        });
    }

    /** Deletes the rows under a prefix whose values pass a test. It is not atomic. */
    void deleteWhere(byte[] prefix, Predicate<ByteBuffer> test) {
        Batch batch = new Batch();
        scan(prefix, (key, row) -> {
            if (test.test(row)) {
                byte[] whole = new byte[key.limit()];
                key.get(0, whole);
                batch.delete(whole);
            }
            if (batch.changes.size() == ROWS_DELETED_AT_ONCE) {
                write(batch);
                batch.changes.clear();
            }
            return true;
        });
        write(batch);
    }

    /** Rewrites the files, so that none of them keeps a row that was deleted or replaced. */
    public void compact() {
        call(() -> {
            try (CompactRangeOptions all = new CompactRangeOptions()
                    .setBottommostLevelCompaction(CompactRangeOptions.BottommostLevelCompaction.kForce)) {
                rocks.compactRange(rocks.getDefaultColumnFamily(), null, null, all);
            }
            return true;
        });
    }

    @Override
    public void close() {
        // A waiting writer would block new readers, and a scan may be waiting for one of those.
        while (!closing.writeLock().tryLock()) {
            LockSupport.parkNanos(CLOSE_POLL.toNanos());
        }
        try {
            rocks.close();
            closeOptions();
        } finally {
            closing.writeLock().unlock();
        }
    }

    /** The least key beyond all that have the prefix. That begins with a table's letter, so there is one. */
    private static byte[] after(byte[] prefix) {
        int length = prefix.length;
        while (prefix[length - 1] == (byte) 0xFF) {
            length--;
        }
        byte[] key = Arrays.copyOf(prefix, length);
        key[length - 1]++;
        return key;
    }

    private boolean writeUnlessFull(Map<ByteString, Optional<ByteString>> changes) {
        try (WriteBatch batch = new WriteBatch()) {
            for (Map.Entry<ByteString, Optional<ByteString>> change : changes.entrySet()) {
                if (change.getValue().isPresent()) {
                    batch.put(
                            change.getKey().toByteArray(),
                            change.getValue().get().toByteArray());
                } else {
                    batch.delete(change.getKey().toByteArray());
                }
            }
            rocks.write(unsynced, batch);
            return true;
        } catch (RocksDBException e) {
            if (Disk.isFull(e)) {
                return false;
            }
            throw failure(e);
        }
    }

    /** Waits for no reader, which may be the calling thread itself. A later write tries again. */
    private void reopenIfThereIsRoom() {
        if (overlay == null
                || folder.toFile().getUsableSpace() < ROOM_TO_REOPEN_BYTES
                || !closing.writeLock().tryLock()) {
            return;
        }
        try {
            Overlay waiting = overlay;
            if (waiting != null && rocks.isOwningHandle()) {
                rocks.close();
                overlay = null;
                rocks = open();
                if (overlay != null || !writeUnlessFull(waiting.rows())) {
                    overlay = waiting;
                }
            }
        } catch (RocksDBException e) {
            throw failure(e);
        } finally {
            closing.writeLock().unlock();
        }
    }

    private <T> T call(Call<T> call) {
        closing.readLock().lock();
        try {
            if (!rocks.isOwningHandle()) {
                throw new StorageException("The server is shutting down. Try again when it is back.");
            }
            return call.run();
        } catch (RocksDBException e) {
            throw failure(e);
        } finally {
            closing.readLock().unlock();
        }
    }

    private CofferException failure(RocksDBException cause) {
        return cause.getStatus() != null && cause.getStatus().getCode() == Status.Code.Corruption
                ? new StorageException(
                        "The index in " + folder
                                + " is damaged. No backup is harmed: restart the server to rebuild it.",
                        cause)
                : Disk.failure("use the index", folder, cause);
    }

    private RocksDB open() throws RocksDBException {
        try {
            return RocksDB.open(options, folder.toString());
        } catch (RocksDBException e) {
            if (!Disk.isFull(e) || !Files.exists(folder.resolve("CURRENT"))) {
                throw e;
            }
            overlay = Overlay.EMPTY;
            return RocksDB.openReadOnly(options, folder.toString());
        }
    }

    private RocksDB openOrReplace() throws RocksDBException, IOException {
        try {
            return openChecked();
        } catch (RocksDBException e) {
            if (Disk.isFull(e)) {
                throw e;
            }
            LOG.warn("The index cannot be used, and is rebuilt from the store: {}", e.getMessage());
            Disk.deleteTree(folder);
            return openChecked();
        }
    }

    private RocksDB openChecked() throws RocksDBException {
        RocksDB opened = open();
        try {
            opened.verifyChecksum();
            return opened;
        } catch (RocksDBException e) {
            opened.close();
            throw e;
        }
    }

    private void closeOptions() {
        options.close();
        unsynced.close();
        filter.close();
        cache.close();
    }

    /** RocksDB would leave its unpacked library behind at each kill. Once loaded, the file is not needed. */
    private static void loadLibrary() {
        try {
            Path unpacked = Files.createTempDirectory("coffer-rocksdb-");
            try {
                NativeLibraryLoader.getInstance().loadLibrary(unpacked.toString());
                RocksDB.loadLibrary();
            } finally {
                // Quietly, since Windows keeps a loaded library's file until the process ends.
                FileUtils.deleteQuietly(unpacked.toFile());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Zero if the row is absent. */
    long number(byte[] key) {
        return get(key).map(ByteBuffer::getLong).orElse(0L);
    }

    void setNumber(byte[] key, long number) {
        write(new Batch()
                .put(key, ByteBuffer.allocate(Long.BYTES).putLong(number).array()));
    }
}
