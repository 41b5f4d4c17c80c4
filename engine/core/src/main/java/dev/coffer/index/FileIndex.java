package dev.coffer.index;

import com.google.protobuf.ByteString;
import dev.coffer.cache.FileCache;
import dev.coffer.concurrent.Mutex;
import dev.coffer.crypto.KeyedHash;
import dev.coffer.crypto.Keyring;
import dev.coffer.encoding.RandomId;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A job's file cache in the database. A row is stamped with a run's number, and not anew by each run that finds it. */
public final class FileIndex implements FileCache {
    private static final int RUNS_BETWEEN_STAMPS = 16;
    private static final int FOLDER_HASH_BYTES = 8;
    private static final int HASH_BYTES = 16;
    private static final int MAX_ROWS_READ_TOGETHER = 1024;
    private static final int VALUE_AT = Long.BYTES + HASH_BYTES;

    private final Database database;
    private final KeyedHash hash;
    private final byte[] job;
    private final long run;

    public FileIndex(Database database, Keyring keyring, RandomId job) {
        this.database = database;
        this.hash = keyring.hashFor("coffer file cache");
        this.job = job.bytes();
        this.run =
                database.get(Table.SCANS.key(this.job)).map(ByteBuffer::getLong).orElse(0L) + 1;
    }

    @Override
    public Shelf shelf(ByteString folder) {
        return new Rows(hash.of(job, folder.toByteArray()));
    }

    @Override
    public void finishRun() {
        if (run % RUNS_BETWEEN_STAMPS == 0) {
            deleteStampedUpTo(run - RUNS_BETWEEN_STAMPS);
        }
        database.write(new Database.Batch()
                .put(
                        Table.SCANS.key(job),
                        ByteBuffer.allocate(Long.BYTES).putLong(run).array()));
    }

    @Override
    public void clear() {
        deleteStampedUpTo(Long.MAX_VALUE);
        database.write(new Database.Batch().delete(Table.SCANS.key(job)));
    }

    private void deleteStampedUpTo(long lastRun) {
        database.deleteWhere(Table.FILES.key(job), row -> row.getLong() <= lastRun);
    }

    /** A folder's keys begin alike, so that its rows are read from the disk together. */
    private final class Rows implements Shelf {
        private final byte[] folder;
        private final Mutex loading = new Mutex();
        private boolean triedToLoad;

        /** All its rows, or null if they are to be looked up one by one. */
        private volatile @Nullable Map<ByteBuffer, ByteBuffer> loaded;

        Rows(byte[] folder) {
            this.folder = folder;
        }

        @Override
        public void expectMany() {
            loading.run(() -> {
                if (!triedToLoad) {
                    triedToLoad = true;
                    Map<ByteBuffer, ByteBuffer> rows = new ConcurrentHashMap<>();
                    database.scan(Table.FILES.key(job, Arrays.copyOf(folder, FOLDER_HASH_BYTES)), (key, row) -> {
                        rows.put(key.rewind(), row);
                        return rows.size() <= MAX_ROWS_READ_TOGETHER;
                    });
                    loaded = rows.size() <= MAX_ROWS_READ_TOGETHER ? rows : null;
                }
            });
        }

        @Override
        public Optional<byte[]> find(ByteString name, byte[] signature) {
            byte[] key = key(name);
            Map<ByteBuffer, ByteBuffer> all = loaded;
            byte[] row = (all == null ? database.get(key) : Optional.ofNullable(all.get(ByteBuffer.wrap(key))))
                    .map(ByteBuffer::array)
                    .orElse(null);
            if (row == null || !Arrays.equals(row, Long.BYTES, VALUE_AT, hash.of(key, signature), 0, HASH_BYTES)) {
                return Optional.empty();
            }
            if (run - ByteBuffer.wrap(row).getLong() >= RUNS_BETWEEN_STAMPS) {
                database.write(new Database.Batch()
                        .put(key, ByteBuffer.wrap(row).putLong(run).array()));
            }
            return Optional.of(Arrays.copyOfRange(row, VALUE_AT, row.length));
        }

        @Override
        public void put(ByteString name, byte[] signature, byte[] value) {
            byte[] key = key(name);
            ByteBuffer row = ByteBuffer.allocate(VALUE_AT + value.length)
                    .putLong(run)
                    .put(hash.of(key, signature), 0, HASH_BYTES)
                    .put(value);
            database.write(new Database.Batch().put(key, row.array()));
        }

        private byte[] key(ByteString name) {
            return Table.FILES.key(
                    job,
                    Arrays.copyOf(folder, FOLDER_HASH_BYTES),
                    Arrays.copyOf(hash.of(folder, name.toByteArray()), HASH_BYTES));
        }
    }
}
