package dev.coffer.backup;

import dev.coffer.chunk.ChunkId;
import dev.coffer.error.DamagedException;
import dev.coffer.records.Stored;
import dev.coffer.repository.ChunkReader;
import dev.coffer.repository.ChunkWriter;
import dev.coffer.repository.Repository;
import dev.coffer.snapshot.Checks;
import dev.coffer.snapshot.Origin;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.snapshot.Snapshots;
import dev.coffer.tree.Body;
import dev.coffer.tree.DirectoryWriter;
import dev.coffer.tree.Entry;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.Metadata;
import dev.coffer.tree.PathPatterns;
import dev.coffer.tree.Span;
import dev.coffer.tree.Totals;
import dev.coffer.tree.Tree;
import dev.coffer.tree.TreeWriter;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One backup on its way. Closing it without a commit leaves no snapshot. */
public final class Backup implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Backup.class);

    private final Repository repository;
    private final Snapshot.JobRef job;
    private final InstantSource clock;
    private final ChunkWriter writer;
    private final Instant startedAt;
    private final PathPatterns excluded;
    private long addedEarlier;

    public Backup(Repository repository, Snapshot.JobRef job, boolean deltas, InstantSource clock) {
        this.repository = repository;
        this.job = job;
        this.clock = clock;
        this.startedAt = now();
        this.writer = repository.newWriter(job.id(), deltas);
        this.excluded = new Exclusions(repository.records()).of(job);
    }

    public ChunkWriter writer() {
        return writer;
    }

    /** The erased paths that whoever writes the content must leave out. */
    public PathPatterns excluded() {
        return excluded;
    }

    public Instant startedAt() {
        return startedAt;
    }

    /** Counts bytes that earlier requests stored for this backup. */
    public void countAsAdded(long bytes) {
        addedEarlier += bytes;
    }

    /** For a file that arrived with no metadata: it is for its owner alone to read. */
    public Metadata streamMetadata() {
        return Metadata.of(0600, now());
    }

    public TreeWriter.Top treeOfStream(EntryName name, Span content) {
        return new TreeWriter.Top(
                Metadata.ofMadeUpDirectory(0700, now()),
                DirectoryWriter.of(writer, new Entry(name, streamMetadata(), new Body.RegularFile(content))));
    }

    /** Makes the packs durable, then the record. When this returns, the snapshot survives any crash. */
    public Stored<Snapshot> commit(TreeWriter.Top top, Origin origin, Snapshot.@Nullable StreamInfo stream) {
        ChunkId root = Tree.writeRoot(writer, top);
        long addedBytes = addedEarlier + writer.finish();
        if (!writer.isUnharmed()) {
            checkNothingIsLost(root);
        }
        writer.lock();
        writer.confirmHold();
        Totals totals = top.directory().totals();
        Stored<Snapshot> stored = new Snapshots(repository.records())
                .add(new Snapshot(
                        job,
                        now(),
                        root,
                        totals.bytes(),
                        totals.files(),
                        addedBytes,
                        Math.max(0, Duration.between(startedAt, now()).toMillis()),
                        origin,
                        stream,
                        null,
                        Checks.NONE,
                        null,
                        null));
        // The record may have been written after the node had joined again.
        writer.confirmHold();
        LOG.info(
                "Job {} has snapshot {}: {} bytes, for which the store grew by {}.",
                job.name(),
                stored.id(),
                totals.bytes(),
                addedBytes);
        return stored;
    }

    @Override
    public void close() {
        writer.close();
    }

    private void checkNothingIsLost(ChunkId root) {
        try (ChunkReader reader = repository.newReader()) {
            new Tree(reader, root).forEachChunk(id -> {
                if (!writer.has(id)) {
                    throw new DamagedException(
                            "Stored data that this backup needs was lost or found damaged while it ran. Run it again: that stores the data anew.");
                }
            });
        }
    }

    private Instant now() {
        return clock.instant().truncatedTo(ChronoUnit.MILLIS);
    }
}
