package dev.coffer.erase;

import com.google.protobuf.ByteString;
import dev.coffer.backup.StagedContent;
import dev.coffer.chunk.ChunkId;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.ConflictException;
import dev.coffer.error.DamagedException;
import dev.coffer.error.NotFoundException;
import dev.coffer.maintenance.Places;
import dev.coffer.progress.Progress;
import dev.coffer.records.Stored;
import dev.coffer.repository.ChunkReader;
import dev.coffer.repository.ChunkWriter;
import dev.coffer.repository.Repository;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.snapshot.Snapshots;
import dev.coffer.tree.Body;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.PathPatterns;
import dev.coffer.tree.Tree;
import dev.coffer.tree.TreeSearch;
import dev.coffer.tree.TreeWriter;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Finds what a request matches in the snapshots, those in the trash too, and writes them anew without it. For one thread. */
final class Matches implements AutoCloseable {
    final Ledger ledger;

    private final Repository repository;
    private final Snapshots snapshots;
    private final EraseRequest request;
    private final PathPatterns patterns;
    private final Progress progress;
    private final ChunkReader reader;
    private final TreeSearch search;
    /** Those that had a hold when the latest rewrite came by. A release since then has taken nothing out of them. */
    private final Set<RandomId> passedOver = new HashSet<>();

    Matches(Repository repository, EraseRequest request, Progress progress) {
        this.repository = repository;
        this.snapshots = new Snapshots(repository.records());
        this.request = request;
        this.patterns = new PathPatterns(request.paths());
        this.progress = progress;
        this.reader = repository.newReader();
        this.search =
                new TreeSearch(reader, repository.scratch(), patterns::mayMatchUnder, patterns::matches, progress);
        this.ledger = new Ledger(reader, repository.scratch());
    }

    /** Enters the matches in the ledger, and returns those that no hold keeps and that were not in it yet. */
    Places collect(Consumer<byte[]> news) {
        Places places = new Places();
        passedOver.clear();
        forEach(request::concerns, snapshot -> {
            if (ledger.hasSnapshot(snapshot.id())) {
                return;
            }
            boolean free = !passOverIfHeld(snapshot);
            boolean found = search.find(snapshot.value().root(), match -> {
                ledger.addAllOf(match.entry().body(), news);
                if (free) {
                    places.add(snapshot, match.path());
                }
            });
            if (free && (found || isInNotes(snapshot.value()))) {
                ledger.addSnapshot(snapshot.id(), news);
            }
        });
        return places;
    }

    /** Rewrites the snapshots that are in the ledger, and tells of each new root just before its record is written. */
    void remove(InstantSource clock, Consumer<ChunkId> newRoot) {
        forEach(request::concerns, snapshot -> {
            Snapshot old = snapshot.value();
            if (passOverIfHeld(snapshot) || !ledger.hasSnapshot(snapshot.id())) {
                return;
            }
            Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
            if (search.find(old.root(), match -> {})) {
                removeFromTree(snapshot, now, newRoot);
            } else if (isInNotes(old)) {
                snapshots.rewrite(snapshot.id(), current -> current.withoutNotesOn(patterns, now));
            }
        });
    }

    /** @param preview whether the matches are to count as gone already */
    EraseReceipt receipt(EraseReceipt.Tally erased, boolean preview) {
        Places held = new Places();
        forEach(request::concerns, snapshot -> {
            if (countsAsHeld(snapshot)
                    && !search.find(snapshot.value().root(), match -> held.add(snapshot, match.path()))
                    && isInNotes(snapshot.value())) {
                held.add(snapshot, EntryPath.ROOT);
            }
        });
        return new EraseReceipt(
                erased,
                EraseReceipt.Tally.NONE.plus(held),
                ledger.isEmpty() ? EraseReceipt.Tally.NONE : EraseReceipt.Tally.NONE.plus(sameContent(preview)));
    }

    @Override
    public void close() {
        try (reader;
                search) {
            ledger.close();
        }
    }

    private Places sameContent(boolean preview) {
        Places places = new Places();
        try (TreeSearch files = new TreeSearch(
                reader,
                repository.scratch(),
                folder -> true,
                located -> located.entry().body() instanceof Body.RegularFile file && ledger.hasSomeOf(file.content()),
                progress)) {
            forEach(job -> true, snapshot -> {
                boolean matchesAreListed =
                        request.concerns(snapshot.value().job().id()) && (preview || countsAsHeld(snapshot));
                files.find(snapshot.value().root(), file -> {
                    if (!(matchesAreListed && patterns.covers(file.path(), false))) {
                        places.add(snapshot, file.path());
                    }
                });
            });
        }
        StagedContent.forEachHeld(repository.records(), content -> {
            if (content.size() > 0 && content.spans().stream().anyMatch(ledger::hasSomeOf)) {
                progress.notice(
                        ByteString.EMPTY, "An unfinished upload has some of the same content, and keeps those bytes.");
            }
        });
        return places;
    }

    /** The writer stays open until the record is written: only its pins keep a reclaim from the new pages. */
    private void removeFromTree(Stored<Snapshot> snapshot, Instant now, Consumer<ChunkId> newRoot) {
        Snapshot old = snapshot.value();
        try (ChunkWriter writer = repository.newWriter(old.job().id(), false)) {
            TreeWriter.Top top = search.remove(old.root(), writer);
            ChunkId root = Tree.writeRoot(writer, top);
            writer.finish();
            if (!writer.isUnharmed()) {
                throw new DamagedException("Damage was found meanwhile. Run a repair.");
            }
            newRoot.accept(root);
            snapshots.rewrite(snapshot.id(), current -> {
                if (!current.root().equals(old.root())) {
                    throw new ConflictException("Another erase has changed the snapshot.");
                }
                return current.withoutNotesOn(patterns, now)
                        .withSmallerTree(root, top.directory().totals());
            });
        }
    }

    private boolean passOverIfHeld(Stored<Snapshot> snapshot) {
        if (snapshot.value().hold() == null) {
            return false;
        }
        passedOver.add(snapshot.id());
        return true;
    }

    private boolean countsAsHeld(Stored<Snapshot> snapshot) {
        return snapshot.value().hold() != null || passedOver.contains(snapshot.id());
    }

    private boolean isInNotes(Snapshot snapshot) {
        return !snapshot.origin().withoutNotesOn(patterns).equals(snapshot.origin());
    }

    /** Newest first. */
    private void forEach(Predicate<RandomId> jobs, Consumer<Stored<Snapshot>> step) {
        record Dated(Instant time, RandomId job, RandomId id) {}
        List<Dated> all = new ArrayList<>();
        snapshots.forAll(snapshot -> {
            if (jobs.test(snapshot.value().job().id())) {
                all.add(new Dated(
                        snapshot.value().time(), snapshot.value().job().id(), snapshot.id()));
            }
        });
        all.sort(Comparator.comparing(Dated::time).thenComparing(Dated::id).reversed());
        all.forEach(dated -> withCurrent(dated.job(), dated.id(), step));
    }

    /** A snapshot may be held, purged or rewritten under the step, which then starts over with what is there now. */
    private void withCurrent(RandomId job, RandomId id, Consumer<Stored<Snapshot>> step) {
        progress.throwIfCancelled();
        snapshots.find(job, id).ifPresent(snapshot -> {
            try {
                step.accept(snapshot);
            } catch (DamagedException | ConflictException | NotFoundException e) {
                if (snapshots.find(job, id).equals(Optional.of(snapshot))) {
                    throw new DamagedException(
                            "The erase cannot go on while snapshot %s of job %s cannot be read. Repair it, or purge it. %s"
                                    .formatted(id, snapshot.value().job().name(), e.getMessage()),
                            e);
                }
                withCurrent(job, id, step);
            }
        });
    }
}
