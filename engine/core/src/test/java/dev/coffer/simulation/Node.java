package dev.coffer.simulation;

import dev.coffer.Workbench;
import dev.coffer.backup.Backup;
import dev.coffer.concurrent.Mutex;
import dev.coffer.coordination.Cluster;
import dev.coffer.coordination.Membership;
import dev.coffer.coordination.MemoryBoard;
import dev.coffer.coordination.Sharing;
import dev.coffer.crypto.Stretching;
import dev.coffer.encoding.RandomId;
import dev.coffer.parity.ParityStore;
import dev.coffer.records.Stored;
import dev.coffer.repository.Capacity;
import dev.coffer.repository.ChunkReader;
import dev.coffer.repository.Repository;
import dev.coffer.repository.RepositoryOptions;
import dev.coffer.restore.ContentStream;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.snapshot.Snapshots;
import dev.coffer.tree.Body;
import dev.coffer.tree.ContentWriter;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Selection;
import dev.coffer.tree.Tree;
import dev.coffer.tree.TreeWriter;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.io.FileUtils;

/** One server process, from its start to its end. */
final class Node {
    static final List<Snapshot.JobRef> JOBS = List.of(Workbench.JOB, new Snapshot.JobRef(new RandomId(2, 2), "other"));

    final World.Connection connection;
    /** Null for a lone server. */
    final MemoryBoard.Client board;

    final Path state;
    final Repository repository;
    final Snapshots snapshots;
    final Mutex erasing = new Mutex();
    final List<CompletableFuture<?>> work = new ArrayList<>();
    final List<OpenBackup> openBackups = new CopyOnWriteArrayList<>();

    /** A backup that has taken its input, and has not committed. */
    record OpenBackup(Backup backup, TreeWriter.Top top, Map<String, byte[]> files) {}

    Node(World world, MemoryBoard etcd, Path state, boolean parity, long seed) {
        this.connection = world.new Connection();
        this.board = etcd == null ? null : etcd.new Client(connection::carry);
        this.state = state;
        this.repository = Repository.open(new RepositoryOptions(
                ParityStore.over(connection, parity),
                state,
                Workbench.PASSPHRASE,
                false,
                1 << 20,
                new Stretching(8, 1, 1),
                new Capacity(1, 64 << 20),
                Workbench.CLOCK,
                new Random(seed),
                0,
                board == null ? Sharing.ALONE : new Sharing.Node(board, "node-" + seed, "", MemoryBoard.LEASE)));
        this.snapshots = new Snapshots(repository.records());
    }

    Membership membership() {
        return ((Cluster) repository.coordinator()).membership();
    }

    OpenBackup begin(Snapshot.JobRef job, Map<String, byte[]> files) {
        Backup backup = new Backup(repository, job, true, Workbench.CLOCK);
        try {
            TreeWriter tree = new TreeWriter(backup.writer());
            new TreeMap<>(files).forEach((name, bytes) -> {
                ContentWriter content = new ContentWriter(backup.writer(), EntryPath.of(name));
                content.write(bytes, 0, bytes.length);
                tree.add(EntryPath.of(name), backup.streamMetadata(), new Body.RegularFile(content.finish()));
            });
            return new OpenBackup(backup, tree.finish(), files);
        } catch (RuntimeException e) {
            backup.close();
            throw e;
        }
    }

    Map<String, byte[]> restore(Stored<Snapshot> snapshot) {
        Map<String, byte[]> files = new TreeMap<>();
        try (ChunkReader reader = repository.newReader()) {
            new Tree(reader, snapshot.value().root()).walk(Selection.ALL).forEachRemaining(found -> {
                if (found.entry().body() instanceof Body.RegularFile file) {
                    try (InputStream content = new ContentStream(reader, List.of(file.content()))) {
                        files.put(found.entry().name().toString(), content.readAllBytes());
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                }
            });
        }
        return files;
    }

    Map<RandomId, Stored<Snapshot>> listAll() {
        Map<RandomId, Stored<Snapshot>> all = new TreeMap<>();
        snapshots.forAll(snapshot -> all.put(snapshot.id(), snapshot));
        return all;
    }

    /** Its work must have ended. */
    void kill() {
        connection.dead = true;
        openBackups.forEach(open -> open.backup().close());
        repository.close();
    }

    /** RocksDB's log is never synced. */
    void loseEndOfIndex(double keptShare) {
        for (File log : FileUtils.listFiles(state.toFile(), new String[] {"log"}, true)) {
            try (RandomAccessFile file = new RandomAccessFile(log, "rw")) {
                file.setLength((long) ((double) file.length() * keptShare));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
