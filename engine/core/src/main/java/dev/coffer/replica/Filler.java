package dev.coffer.replica;

import com.google.protobuf.ByteString;
import dev.coffer.encoding.Json;
import dev.coffer.error.DamagedException;
import dev.coffer.error.NotFoundException;
import dev.coffer.error.StorageException;
import dev.coffer.progress.Progress;
import dev.coffer.records.RecordCopier;
import dev.coffer.records.Stored;
import dev.coffer.repository.ChunkReader;
import dev.coffer.repository.ChunkWriter;
import dev.coffer.repository.Repository;
import dev.coffer.repository.Transfer;
import dev.coffer.retention.Candidate;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.snapshot.Snapshots;
import dev.coffer.tree.Tree;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Copies snapshots and settings to a replica that is open. For one thread. */
public final class Filler {
    /** With these, a server that is started on the replica can take the primary's place. */
    private static final List<String> SETTINGS = List.of("job-defaults", "tokens", "channels", "exclusions");

    private final Repository primary;
    private final Repository replica;
    private final ReplicaPolicy policy;
    private final Snapshots originals;
    private final Snapshots copies;
    private final RecordCopier records;

    public Filler(Repository primary, Repository replica, ReplicaPolicy policy) {
        this.primary = primary;
        this.replica = replica;
        this.policy = policy;
        this.originals = new Snapshots(primary.records());
        this.copies = new Snapshots(replica.records());
        this.records = new RecordCopier(primary.records(), replica.records());
    }

    /** Tells the primary what the replica has, and brings the holds level. */
    public void takeStock() {
        primary.copies().retain(policy.name(), copies::isLive);
        copies.forAll(copy -> {
            primary.copies().set(copy.id(), policy.name(), counts(copy));
            copyHold(copy);
        });
    }

    public void copySettings() {
        record Job(String name) {}
        records.mirror(
                "jobs", job -> policy.jobs().test(Json.convert(job, Job.class).name()));
        SETTINGS.forEach(list -> records.mirror(list, any -> true));
    }

    /**
     * Copies what the replica lacks of a job, oldest first. A snapshot that cannot be read is a problem in the progress, and
     * holds up no other.
     */
    public void fill(Snapshot.JobRef job, Instant now, Progress progress, Runnable afterEach) {
        copies.forEach(job.id(), this::copyHold);
        for (Candidate owed : new Backlog(primary, policy).of(job, now)) {
            progress.throwIfCancelled();
            originals
                    .find(job.id(), owed.id())
                    .filter(snapshot -> snapshot.value().trashedAt() == null)
                    .ifPresent(snapshot -> {
                        try {
                            copy(snapshot, progress);
                            primary.copies().set(snapshot.id(), policy.name(), true);
                            progress.count("copiedSnapshots", 1);
                            afterEach.run();
                        } catch (DamagedException | NotFoundException e) {
                            // One that was purged or erased meanwhile has lost its chunks by right.
                            if (originals.find(job.id(), owed.id()).equals(Optional.of(snapshot))) {
                                progress.problem(
                                        ByteString.EMPTY,
                                        "Snapshot %s of job %s could not be copied. Run a verify. %s"
                                                .formatted(snapshot.id(), job.name(), e.getMessage()));
                            }
                        }
                    });
        }
    }

    /** Packs first, then the record. One from the replica's trash goes the same way, since its packs may have been lost. */
    private void copy(Stored<Snapshot> snapshot, Progress progress) {
        try (ChunkWriter writer = replica.newWriter(snapshot.value().job().id(), false);
                Transfer transfer = primary.transferTo(writer);
                ChunkReader reader = primary.newReader()) {
            Tree tree = new Tree(reader, snapshot.value().root());
            tree.forEachChunk(chunk -> {
                progress.throwIfCancelled();
                if (!writer.has(chunk) && !transfer.want(chunk)) {
                    throw new DamagedException("No readable pack holds chunk " + chunk + ".");
                }
            });
            progress.count("copiedBytes", transfer.finish(progress));
            if (!writer.isUnharmed()) {
                throw new StorageException("The replica lost a pack while it was being filled.");
            }
            writer.lock();
            Snapshots.copy(records, snapshot);
        }
    }

    /** A copy that does not count is made again. */
    private boolean counts(Stored<Snapshot> stored) {
        Snapshot copy = stored.value();
        return copy.trashedAt() == null
                && !copy.checks().failedVerify()
                && originals
                        .find(copy.job().id(), stored.id())
                        .filter(original -> lostTooMuch(copy, original.value()))
                        .isEmpty();
    }

    /** An erase comes to a replica later, and so may meet snapshots that it has spared in the primary. */
    private static boolean lostTooMuch(Snapshot copy, Snapshot original) {
        Instant erased = copy.erasedAt();
        return erased != null
                && !copy.root().equals(original.root())
                && (original.erasedAt() == null || original.erasedAt().isBefore(erased));
    }

    private void copyHold(Stored<Snapshot> copy) {
        Snapshot.Hold hold = originals
                .find(copy.value().job().id(), copy.id())
                .map(original -> original.value().hold())
                .orElse(null);
        if (copy.value().trashedAt() == null
                && !Objects.equals(hold, copy.value().hold())) {
            copies.setHold(copy.id(), hold);
        }
    }
}
