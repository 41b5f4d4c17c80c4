package dev.coffer.maintenance;

import dev.coffer.backup.StagedContent;
import dev.coffer.chunk.ChunkId;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.DamagedException;
import dev.coffer.progress.Progress;
import dev.coffer.repository.ChunkReader;
import dev.coffer.repository.Reclaim;
import dev.coffer.repository.Repository;
import dev.coffer.scratch.SpillMap;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.snapshot.Snapshots;
import dev.coffer.tree.Span;
import dev.coffer.tree.Tree;
import java.util.Set;
import java.util.function.Predicate;

/** Finds every chunk that something in the repository needs. A page that cannot be read ends it with a failure. */
public final class Marking implements AutoCloseable {
    private static final RandomId NO_JOB = new RandomId(0, 0);

    private final Repository repository;
    private final Reclaim reclaim;
    private final Progress progress;
    private final ChunkReader reader;
    private final SpillMap seenPages;

    private Marking(Repository repository, Reclaim reclaim, Progress progress) {
        this.repository = repository;
        this.reclaim = reclaim;
        this.progress = progress;
        this.reader = repository.newReader();
        this.seenPages = repository.scratch().newMap();
    }

    /**
     * Marks what the snapshots need, those in the trash too, and what other records hold.
     *
     * @param firstJobs the jobs that a shared chunk should count for
     */
    public static void markAll(Repository repository, Reclaim reclaim, Set<RandomId> firstJobs, Progress progress) {
        try (Marking marking = new Marking(repository, reclaim, progress)) {
            marking.markSnapshots(firstJobs::contains);
            marking.markSnapshots(job -> !firstJobs.contains(job));
            StagedContent.forEachHeld(
                    repository.records(), content -> content.spans().forEach(marking::markHeld));
        }
    }

    @Override
    public void close() {
        try (reader) {
            seenPages.close();
        }
    }

    private void markSnapshots(Predicate<RandomId> jobs) {
        new Snapshots(repository.records()).forAll(snapshot -> {
            Snapshot.JobRef job = snapshot.value().job();
            if (jobs.test(job.id())) {
                try {
                    Tree.forEachChunk(
                            reader, snapshot.value().root(), this::isNew, chunk -> reclaim.keep(chunk, job.id()));
                } catch (DamagedException e) {
                    throw new DamagedException(
                            "Nothing is deleted while snapshot %s of job %s cannot be read. Repair it, back the same data up again, or purge it. %s"
                                    .formatted(snapshot.id(), job.name(), e.getMessage()),
                            e);
                }
                progress.count("snapshots", 1);
            }
        });
    }

    /** What is gone of it stops nothing: it is no snapshot, and may have been noted just after its snapshot was purged. */
    private void markHeld(Span span) {
        switch (span) {
            case Span.Data data -> keepIfStored(data.id());
            case Span.Paged paged ->
                Tree.forEachChunk(
                        reader, paged.page(), page -> reclaim.isStored(page) && isNew(page), this::keepIfStored);
            case Span.Zeros zeros -> {}
        }
    }

    private void keepIfStored(ChunkId chunk) {
        if (reclaim.isStored(chunk)) {
            reclaim.keep(chunk, NO_JOB);
        }
    }

    private boolean isNew(ChunkId page) {
        progress.throwIfCancelled();
        return seenPages.add(page.bytes());
    }
}
