package dev.coffer.bench;

import com.google.protobuf.ByteString;
import dev.coffer.backup.Backup;
import dev.coffer.chunk.AnchorHasher;
import dev.coffer.chunk.ChunkSink;
import dev.coffer.crypto.CipherWarmUp;
import dev.coffer.crypto.Stretching;
import dev.coffer.pack.PackWriter;
import dev.coffer.parity.ParityStore;
import dev.coffer.repository.Capacity;
import dev.coffer.repository.Repository;
import dev.coffer.repository.RepositoryOptions;
import dev.coffer.snapshot.Labels;
import dev.coffer.snapshot.Origin;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.store.DirectoryStore;
import dev.coffer.tree.Body;
import dev.coffer.tree.ContentWriter;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Metadata;
import dev.coffer.tree.Span;
import dev.coffer.tree.TreeWriter;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;

/** Adds tiny chunks, files and snapshots to the repository of a server that is not running. */
public final class RepositoryFiller {
    private static final int SNAPSHOTS_WITH_CHUNKS = 100;
    private static final int LEAST_FILES = 1000;
    private static final Metadata FILE = Metadata.of(0644, Instant.EPOCH);

    private final Repository repository;
    private final Snapshot.JobRef job;
    private long chunksMade;

    private RepositoryFiller(Repository repository, String job) {
        this.repository = repository;
        this.job = new Snapshot.JobRef(repository.hashFor("coffer job ids").idOf(job), job);
    }

    /** Takes the server's folder, its passphrase, a job, and how many chunks, snapshots and files to add. */
    public static void main(String[] arguments) {
        CipherWarmUp.run();
        Path home = Path.of(arguments[0]);
        try (Repository repository = Repository.open(new RepositoryOptions(
                ParityStore.over(new DirectoryStore(home.resolve("repository")), true),
                home.resolve("state"),
                arguments[1],
                false,
                PackWriter.MAX_BYTES,
                Stretching.DEFAULT,
                Capacity.ofThisProcess(),
                InstantSource.system(),
                new SecureRandom()))) {
            new RepositoryFiller(repository, arguments[2])
                    .fill(Long.parseLong(arguments[3]), Integer.parseInt(arguments[4]), Integer.parseInt(arguments[5]));
        }
    }

    private void fill(long chunks, int snapshots, int files) {
        // The least counts fill a page of each list at every size.
        for (int i = 0; i < Math.max(SNAPSHOTS_WITH_CHUNKS, snapshots); i++) {
            long count = i >= snapshots - SNAPSHOTS_WITH_CHUNKS ? chunks / SNAPSHOTS_WITH_CHUNKS : 0;
            commit(backup -> backup.treeOfStream(EntryName.of("chunks"), newChunks(backup.writer(), count)));
        }
        commit(backup -> newFiles(backup.writer(), Math.max(files, LEAST_FILES)));
    }

    private void commit(Function<Backup, TreeWriter.Top> tree) {
        try (Backup backup = new Backup(repository, job, true, InstantSource.system())) {
            backup.commit(tree.apply(backup), Origin.ofUpload("filler", Labels.NONE, List.of(), null), null);
        }
    }

    /** All in the top folder, the one that is listed. */
    private TreeWriter.Top newFiles(ChunkSink sink, int count) {
        TreeWriter tree = new TreeWriter(sink);
        for (int i = 0; i < count; i++) {
            tree.add(EntryPath.of("%09d".formatted(i)), FILE, new Body.RegularFile(newChunk(sink)));
        }
        return tree.finish();
    }

    private Span newChunks(ChunkSink sink, long count) {
        ContentWriter content = new ContentWriter(sink, EntryPath.ROOT);
        for (long i = 0; i < count; i++) {
            content.writeStored(newChunk(sink));
        }
        return content.finish();
    }

    /** Their lengths vary, since lengths decide where a list of chunks is cut into pages. */
    private Span newChunk(ChunkSink sink) {
        byte[] bytes = ByteBuffer.allocate(Long.BYTES + new SplittableRandom(chunksMade).nextInt(120))
                .putLong(++chunksMade)
                .array();
        return new Span.Data(sink.putData(bytes, new AnchorHasher.Place(ByteString.EMPTY, false, false)), bytes.length);
    }
}
