package dev.coffer;

import dev.coffer.backup.Backup;
import dev.coffer.coordination.Sharing;
import dev.coffer.crypto.Stretching;
import dev.coffer.encoding.RandomId;
import dev.coffer.maintenance.Reclaiming;
import dev.coffer.progress.Progress;
import dev.coffer.records.Stored;
import dev.coffer.repository.Capacity;
import dev.coffer.repository.ChunkReader;
import dev.coffer.repository.Repository;
import dev.coffer.repository.RepositoryOptions;
import dev.coffer.restore.FileRestore;
import dev.coffer.snapshot.Labels;
import dev.coffer.snapshot.Origin;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.snapshot.Snapshots;
import dev.coffer.store.Disk;
import dev.coffer.store.MemoryStore;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.Store;
import dev.coffer.tree.Body;
import dev.coffer.tree.ContentWriter;
import dev.coffer.tree.Entry;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Tree;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Random;
import java.util.random.RandomGenerator;

/** A repository on a store in memory, which a test can back up to, restore from and start again. */
public final class Workbench implements AutoCloseable {
    public static final String PASSPHRASE = "correct horse";
    public static final Snapshot.JobRef JOB = new Snapshot.JobRef(new RandomId(1, 1), "shop");
    public static final Origin ORIGIN = Origin.ofUpload("test", Labels.NONE, List.of(), null);
    public static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
    public static final InstantSource CLOCK = InstantSource.fixed(NOW);

    public final MemoryStore store;
    public final Path state;
    public long maxObjectBytes = 32 << 20;
    public long memoryBytes = 128 << 20;
    public long cacheBytes;
    public boolean readOnly;
    public boolean deltas = true;
    public String passphrase = PASSPHRASE;
    /** What the repository is opened on, such as a decorator of {@link #store}. */
    public Store front;

    private final RandomGenerator random;
    private Repository repository;

    public Workbench(Path state) {
        this(state, new MemoryStore(), 1);
    }

    /** A second server on one store needs a seed of its own. */
    public Workbench(Path state, MemoryStore store, long seed) {
        this.state = state;
        this.store = store;
        this.front = store;
        this.random = new Random(seed);
    }

    /** Opens it if it is not open. */
    public Repository repository() {
        if (repository == null) {
            repository = Repository.open(new RepositoryOptions(
                    front,
                    state,
                    passphrase,
                    readOnly,
                    maxObjectBytes,
                    new Stretching(8, 1, 1),
                    new Capacity(2, memoryBytes),
                    CLOCK,
                    random,
                    cacheBytes,
                    Sharing.ALONE));
        }
        return repository;
    }

    public Snapshots snapshots() {
        return new Snapshots(repository().records());
    }

    public List<Stored<Snapshot>> list() {
        return snapshots().list(JOB.id(), false, snapshot -> true, null, 1000).items();
    }

    public Backup newBackup() {
        return new Backup(repository(), JOB, deltas, CLOCK);
    }

    public Stored<Snapshot> backUp(byte[] bytes) {
        try (Backup backup = newBackup()) {
            ContentWriter content = new ContentWriter(backup.writer(), EntryPath.ROOT);
            content.write(bytes, 0, bytes.length);
            return commit(backup, content);
        }
    }

    public static Stored<Snapshot> commit(Backup backup, ContentWriter content) {
        EntryName name = EntryName.of("file");
        return backup.commit(
                backup.treeOfStream(name, content.finish()), ORIGIN, new Snapshot.StreamInfo(name, "", null));
    }

    public byte[] restore(Stored<Snapshot> snapshot) {
        return restore(snapshot, 0, snapshot.value().size());
    }

    public byte[] restore(Stored<Snapshot> snapshot, long offset, long length) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (ChunkReader reader = repository().newReader()) {
            Entry file = new Tree(reader, snapshot.value().root())
                    .find(EntryPath.ROOT.child(EntryName.of("file")))
                    .orElseThrow();
            FileRestore.copy(reader, ((Body.RegularFile) file.body()).content(), offset, length, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    public Progress reclaim() {
        Progress progress = new Progress();
        Reclaiming.run(repository(), progress);
        return progress;
    }

    public long packBytes() {
        return store.names(ObjectKind.PACK).stream()
                .mapToLong(name -> store.objects.get(name).length)
                .sum();
    }

    public void loseState() {
        close();
        try {
            Disk.deleteTree(state);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        if (repository != null) {
            repository.close();
            repository = null;
        }
    }
}
