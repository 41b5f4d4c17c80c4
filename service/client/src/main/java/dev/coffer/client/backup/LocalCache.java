package dev.coffer.client.backup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import dev.coffer.cache.FileCache;
import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkKind;
import dev.coffer.chunk.ChunkSource;
import dev.coffer.crypto.Sha256;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.DamagedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.h2.mvstore.type.ByteArrayDataType;
import org.h2.mvstore.type.StringDataType;
import org.jspecify.annotations.Nullable;

/**
 * What this host's files held at the last backups, encrypted under a key that the server gives. Each run writes a file of
 * its own, into which it copies the rows that it uses, so runs never wait for each other and nothing stale piles up. A
 * cache that fails costs only time. Safe for many threads.
 */
final class LocalCache implements FileCache, ChunkSource, AutoCloseable {
    private static final int MAX_EARLIER_RUNS = 8;
    private static final Duration MAX_DISUSE = Duration.ofDays(90);
    private static final int CHECK_BYTES = 16;
    private static final int MEMORY_MEGABYTES = 2;

    private final Consumer<String> tell;
    private final List<Path> outdated = new ArrayList<>();
    private final List<MVMap<String, byte[]>> earlier = new ArrayList<>();
    private volatile @Nullable MVMap<String, byte[]> own;

    LocalCache(Path folder, String key, Consumer<String> tell) {
        this.tell = tell;
        try (Stream<Path> files = Files.list(Files.createDirectories(folder))) {
            files.sorted(Comparator.reverseOrder()).forEach(file -> openEarlier(file, key));
            own = rowsOf(builder(
                    folder.resolve(System.currentTimeMillis() + "-"
                            + ProcessHandle.current().pid()),
                    key));
            removeDisused(requireNonNull(folder.getParent()));
        } catch (IOException | MVStoreException e) {
            giveUp(e);
        }
    }

    @Override
    public Shelf shelf(ByteString folder) {
        String prefix = "f" + folder.toString(ISO_8859_1) + "\0";
        return new Shelf() {
            @Override
            public Optional<byte[]> find(ByteString name, byte[] signature) {
                return findChecked(prefix + name.toString(ISO_8859_1), signature);
            }

            @Override
            public void put(ByteString name, byte[] signature, byte[] value) {
                putChecked(prefix + name.toString(ISO_8859_1), signature, value);
            }
        };
    }

    void putPage(ChunkId name, byte[] page) {
        putChecked("p" + name, name.bytes(), page);
    }

    @Override
    public byte[] read(ChunkKind kind, ChunkId name) {
        return findChecked("p" + name, name.bytes())
                .orElseThrow(() -> new DamagedException("The local cache has lost a page."));
    }

    @Override
    public void finishRun() {
        if (own != null) {
            clear();
        }
    }

    @Override
    public void clear() {
        earlier.forEach(rows -> rows.getStore().closeImmediately());
        earlier.clear();
        outdated.forEach(file -> FileUtils.deleteQuietly(file.toFile()));
    }

    @Override
    public void close() {
        earlier.forEach(rows -> rows.getStore().closeImmediately());
        change(rows -> rows.getStore().close());
    }

    /** The check covers the value too, since the cipher does not notice damage. */
    private Optional<byte[]> findChecked(String key, byte[] signature) {
        for (MVMap<String, byte[]> rows : earlier) {
            Optional<byte[]> value = checked(rows, key, signature);
            if (value.isPresent()) {
                putChecked(key, signature, value.get());
                return value;
            }
        }
        return Optional.ofNullable(own).flatMap(rows -> checked(rows, key, signature));
    }

    private void putChecked(String key, byte[] signature, byte[] value) {
        change(rows -> rows.put(key, ArrayUtils.addAll(check(key, signature, value), value)));
    }

    private static Optional<byte[]> checked(MVMap<String, byte[]> rows, String key, byte[] signature) {
        try {
            byte[] row = rows.get(key);
            return Optional.ofNullable(ArrayUtils.subarray(row, CHECK_BYTES, Integer.MAX_VALUE))
                    .filter(value -> Arrays.equals(Arrays.copyOf(row, CHECK_BYTES), check(key, signature, value)));
        } catch (MVStoreException e) {
            return Optional.empty();
        }
    }

    private static byte[] check(String key, byte[] signature, byte[] value) {
        MessageDigest hash = Sha256.start();
        hash.update(key.getBytes(ISO_8859_1));
        hash.update(signature);
        return Arrays.copyOf(hash.digest(value), CHECK_BYTES);
    }

    /** Paths with a date in them would leave a folder each. */
    private static void removeDisused(Path caches) throws IOException {
        try (Stream<Path> all = Files.list(caches)) {
            all.filter(folder ->
                            RandomId.parse(String.valueOf(folder.getFileName())).isPresent())
                    .map(Path::toFile)
                    .filter(folder -> System.currentTimeMillis() - folder.lastModified() > MAX_DISUSE.toMillis())
                    .forEach(FileUtils::deleteQuietly);
        }
    }

    private void openEarlier(Path file, String key) {
        try {
            if (earlier.size() < MAX_EARLIER_RUNS) {
                earlier.add(rowsOf(builder(file, key).readOnly()));
            }
            outdated.add(file);
        } catch (RuntimeException e) {
            // Damage takes many forms. Only a file that another run is writing is worth keeping.
            if (!(e instanceof MVStoreException known && known.getErrorCode() == DataUtils.ERROR_FILE_LOCKED)) {
                outdated.add(file);
            }
        }
    }

    private void change(Consumer<MVMap<String, byte[]>> change) {
        MVMap<String, byte[]> rows = own;
        try {
            if (rows != null) {
                change.accept(rows);
            }
        } catch (MVStoreException e) {
            own = null;
            rows.getStore().closeImmediately();
            giveUp(e);
        }
    }

    private void giveUp(Exception cause) {
        tell.accept(
                "The local cache cannot be written, so the next backup may read every file. COFFER_CACHE names another folder. "
                        + ExceptionUtils.getRootCauseMessage(cause));
    }

    private static MVStore.Builder builder(Path file, String key) {
        return new MVStore.Builder()
                .fileName(file.toString())
                .encryptionKey(key.toCharArray())
                .cacheSize(MEMORY_MEGABYTES)
                .cacheConcurrency(1)
                .autoCommitBufferSize(MEMORY_MEGABYTES << 10)
                .autoCompactFillRate(0);
    }

    private static MVMap<String, byte[]> rowsOf(MVStore.Builder file) {
        return file.open()
                .openMap(
                        "rows",
                        new MVMap.Builder<String, byte[]>()
                                .keyType(StringDataType.INSTANCE)
                                .valueType(ByteArrayDataType.INSTANCE));
    }
}
