package dev.coffer.index;

import com.google.protobuf.ByteString;
import dev.coffer.error.NoSpaceException;
import dev.coffer.error.StorageException;
import dev.coffer.store.Disk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.CompressionType;
import org.rocksdb.IndexType;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.NativeLibraryLoader;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Status;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * RocksDB, with its native handles and errors kept inside. Writes are atomic but not synced: a crash may lose the
 * latest, which the next start reads from the store again. Safe for many threads, also while it is being closed.
 */
public final class Database implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Database.class);
    private static final long WRITE_BUFFER_BYTES = 8 << 20;
    private static final long CACHE_BYTES = 24 << 20;
    private static final int FILTER_BITS_PER_KEY = 10;
    private static final int MAX_OPEN_FILES = 256;

    static {
        loadLibrary();
    }

    /** Changes that are made together or not at all. */
    static final class Batch {
        private record Change(ByteString key, @Nullable ByteString value) {}

        private final List<Change> changes = new ArrayList<>();

        Batch put(byte[] key, byte[] value) {
            changes.add(new Change(ByteString.copyFrom(key), ByteString.copyFrom(value)));
            return this;
        }

        Batch put(byte[] key) {
            return put(key, new byte[0]);
        }

        Batch delete(byte[] key) {
            changes.add(new Change(ByteString.copyFrom(key), null));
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
                    .setIndexType(IndexType.kTwoLevelIndexSearch)
                    .setPartitionFilters(true));
    private final ReadWriteLock closing = new ReentrantReadWriteLock();
    private final RocksDB rocks;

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
        return call(() -> Optional.ofNullable(rocks.get(key)).map(ByteBuffer::wrap));
    }

    void write(Batch batch) {
        call(() -> {
            try (WriteBatch changes = new WriteBatch()) {
                for (Batch.Change change : batch.changes) {
                    if (change.value() == null) {
                        changes.delete(change.key().toByteArray());
                    } else {
                        changes.put(change.key().toByteArray(), change.value().toByteArray());
                    }
                }
                rocks.write(unsynced, changes);
                return true;
            }
        });
    }

    void scan(byte[] prefix, Visitor visitor) {
        scan(prefix, prefix, visitor);
    }

    /** Visits the rows under a prefix in the order of their keys, starting at {@code from}. */
    void scan(byte[] prefix, byte[] from, Visitor visitor) {
        call(() -> {
            try (RocksIterator rows = rocks.newIterator()) {
                for (rows.seek(from); rows.isValid(); rows.next()) {
                    byte[] key = rows.key();
                    boolean under = key.length >= prefix.length
                            && Arrays.equals(key, 0, prefix.length, prefix, 0, prefix.length);
                    if (!under
                            || !visitor.visit(
                                    ByteBuffer.wrap(key).position(prefix.length), ByteBuffer.wrap(rows.value()))) {
                        break;
                    }
                }
                rows.status();
                return true;
            }
        });
    }

    @Override
    public void close() {
        closing.writeLock().lock();
        try {
            rocks.close();
            closeOptions();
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
            if (e.getStatus() != null && e.getStatus().getCode() == Status.Code.Corruption) {
                throw new StorageException(
                        "The index in " + folder
                                + " is damaged. No backup is harmed: restart the server to rebuild it.",
                        e);
            }
            throw Disk.failure("use the index", folder, e);
        } finally {
            closing.readLock().unlock();
        }
    }

    private RocksDB openOrReplace() throws RocksDBException, IOException {
        try {
            return openChecked();
        } catch (RocksDBException e) {
            if (Disk.failure("open the index", folder, e) instanceof NoSpaceException) {
                throw e;
            }
            LOG.warn("The index cannot be used, and is rebuilt from the store: {}", e.getMessage());
            Disk.deleteTree(folder);
            return openChecked();
        }
    }

    private RocksDB openChecked() throws RocksDBException {
        RocksDB opened = RocksDB.open(options, folder.toString());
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
}
