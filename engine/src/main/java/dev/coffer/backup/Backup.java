package dev.coffer.backup;

import dev.coffer.chunk.ChunkId;
import dev.coffer.error.DamagedException;
import dev.coffer.records.Stored;
import dev.coffer.repository.ChunkReader;
import dev.coffer.repository.ChunkWriter;
import dev.coffer.repository.Repository;
import dev.coffer.snapshot.Origin;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.snapshot.Snapshots;
import dev.coffer.tree.Body;
import dev.coffer.tree.DirectoryWriter;
import dev.coffer.tree.Entry;
import dev.coffer.tree.Metadata;
import dev.coffer.tree.Span;
import dev.coffer.tree.Totals;
import dev.coffer.tree.Tree;
import dev.coffer.tree.TreeWriter;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** One backup on its way. Closing it without a commit leaves no snapshot. */
public final class Backup implements AutoCloseable {
    private final Repository repository;
    private final Snapshot.JobRef job;
    private final InstantSource clock;
    private final ChunkWriter writer;

    public Backup(Repository repository, Snapshot.JobRef job, boolean deltas, InstantSource clock) {
        this.repository = repository;
        this.job = job;
        this.clock = clock;
        this.writer = repository.newWriter(job.id(), deltas);
    }

    public ChunkWriter writer() {
        return writer;
    }

    /** Commits one file that arrived as a stream, for its owner alone to read. */
    public Stored<Snapshot> commitStream(Snapshot.StreamInfo stream, Span content, Origin origin) {
        Instant now = now();
        Entry file = new Entry(stream.name(), Metadata.of(0600, now), new Body.RegularFile(content));
        return commit(new TreeWriter.Top(Metadata.of(0700, now), DirectoryWriter.of(writer, file)), origin, stream);
    }

    /** Makes the packs durable, then the record. When this returns, the snapshot survives any crash. */
    public Stored<Snapshot> commit(TreeWriter.Top top, Origin origin, Snapshot.@Nullable StreamInfo stream) {
        ChunkId root = Tree.writeRoot(writer, top);
        long addedBytes = writer.finish();
        if (!writer.isUnharmed()) {
            checkNothingIsLost(root);
        }
        Totals totals = top.directory().totals();
        return new Snapshots(repository.records())
                .add(new Snapshot(job, now(), root, totals.bytes(), totals.files(), addedBytes, origin, stream, null));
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
