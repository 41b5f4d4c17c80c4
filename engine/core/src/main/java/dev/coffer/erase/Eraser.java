package dev.coffer.erase;

import dev.coffer.backup.StagedContent;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.DamagedException;
import dev.coffer.maintenance.Marking;
import dev.coffer.maintenance.Places;
import dev.coffer.progress.Progress;
import dev.coffer.records.Stored;
import dev.coffer.repository.ChunkWriter;
import dev.coffer.repository.Reclaim;
import dev.coffer.repository.Repository;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.snapshot.Snapshots;
import dev.coffer.tree.ContentWriter;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Span;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries out one erase, from its start or from wherever a crash left it: first {@link #rewrite}, then {@link #finish}.
 * After a failure, go on with a new eraser. For one thread.
 *
 * <p>It does not see a backup that has yet to commit. Whoever runs backups beside it waits for those that began before
 * the erase, and then rewrites once more.
 */
public final class Eraser implements AutoCloseable {
    private final Repository repository;
    private final Erasures erasures;
    private final RandomId id;
    private final InstantSource clock;
    private final Progress progress;
    private final Matches matches;
    private Erasures.Erasure state;

    public Eraser(Repository repository, Stored<Erasures.Erasure> erasure, InstantSource clock, Progress progress) {
        this.repository = repository;
        this.erasures = new Erasures(repository.records());
        this.id = erasure.id();
        this.state = erasure.value();
        this.clock = clock;
        this.progress = progress;
        this.matches = new Matches(repository, state.request(), progress);
        try {
            matches.ledger.load(state.content());
        } catch (RuntimeException e) {
            matches.close();
            throw e;
        }
    }

    /** Tells what an erase would do, and writes nothing. */
    public static EraseReceipt preview(Repository repository, EraseRequest request, Progress progress) {
        try (Matches matches = new Matches(repository, request, progress)) {
            return matches.receipt(EraseReceipt.Tally.NONE.plus(matches.collect(row -> {})), true);
        }
    }

    /** Takes the paths out of every snapshot that has no hold, and returns the receipt so far. It may be repeated. */
    public EraseReceipt rewrite() {
        // A snapshot whose record could not be read at the start would be passed over.
        repository.requireAllRecords();
        try (ChunkWriter writer = repository.newWarmWriter(id)) {
            ContentWriter news = new ContentWriter(writer, EntryPath.ROOT);
            Places found = matches.collect(row -> news.write(row, 0, row.length));
            Span rows = news.finish();
            if (rows.length() > 0) {
                EraseReceipt receipt = new EraseReceipt(
                        state.receipt().erased().plus(found), EraseReceipt.Tally.NONE, EraseReceipt.Tally.NONE);
                save(state.request(), state.content().plus(writer, rows), receipt);
            }
        }
        matches.remove(clock, root -> erasures.holdTree(id, root));
        erasures.releaseTree(id);
        return state.receipt();
    }

    /**
     * Removes the bytes and names from the store and the state, and ends the erase, unless it must wait for
     * {@link #lockedUntil locks}.
     *
     * @param awaitBackups is called each time that running backups rely on packs that must go. It returns when it is
     *     worth trying again, or throws.
     */
    public EraseReceipt finish(Runnable awaitBackups) {
        EraseReceipt receipt = state.receipt();
        Set<RandomId> jobs = jobs();
        if (!state.request().paths().isEmpty()) {
            // A pack that only a later round spares had nothing unused when the snapshots were rewritten.
            Set<RandomId> waitingFor = new HashSet<>(sweep(jobs).pinnedPacks());
            // Backups that overlap could hand a pack on for ever. Shunning costs room, so the first round goes without.
            for (Set<RandomId> shunned = Set.of(); !waitingFor.isEmpty(); shunned = Set.copyOf(waitingFor)) {
                repository.shunning(shunned, () -> {
                    awaitBackups.run();
                    waitingFor.retainAll(sweep(jobs).pinnedPacks());
                });
            }
            receipt = matches.receipt(receipt.erased(), false);
            save(new EraseRequest(state.request().job(), List.of()), StagedContent.EMPTY, receipt.withoutNames());
        }
        // What is left now is the ledger, and the earlier versions of this erase's own record.
        LockWait wait = sweepTheRest();
        jobs.forEach(repository::clearCachesOf);
        repository.compactState();
        state = new Erasures.Erasure(state.request(), state.startedAt(), state.content(), state.receipt(), wait);
        if (wait == null) {
            erasures.end(id);
        } else {
            erasures.save(id, state);
        }
        return receipt;
    }

    /** Present if {@link #finish} has left the erase unfinished, since locked objects have what it names. */
    public Optional<Instant> lockedUntil() {
        return Optional.ofNullable(state.lockWait()).map(LockWait::until);
    }

    @Override
    public void close() {
        matches.close();
    }

    /** The locks are looked at before the sweep: one that ends in between must not hide what the sweep had to leave. */
    private @Nullable LockWait sweepTheRest() {
        LockWait earlier = state.lockWait();
        if (earlier == null) {
            Optional<Instant> before =
                    repository.leftoversLockedUntil(repository.records().highestSequence());
            return Stream.concat(
                            before.stream(), Stream.ofNullable(sweep(Set.of()).lockedUntil()))
                    .max(Comparator.naturalOrder())
                    .map(until -> new LockWait(repository.records().highestSequence(), until))
                    .orElse(null);
        }
        Optional<Instant> until = repository.leftoversLockedUntil(earlier.sequence());
        if (until.isPresent()) {
            return new LockWait(earlier.sequence(), until.get());
        }
        // What is locked now was given up later, and for other reasons.
        var unused = sweep(Set.of());
        return null;
    }

    /**
     * The ledger cannot know the versions of a file that only purged snapshots had. So the jobs' deltas may keep no
     * unused chunk at all.
     */
    private Reclaim.Result sweep(Set<RandomId> jobs) {
        Reclaim.Result result = repository.reclaim(progress, reclaim -> {
            Marking.markAll(repository, reclaim, jobs, progress);
            reclaim.unchain(jobs, matches.ledger::has);
            return reclaim.sweepThoroughly();
        });
        if (result.stuckPacks() > 0) {
            throw new DamagedException(
                    "Erased bytes may remain in %d packs that damage or a lack of room keeps from being rewritten. The notices tell why."
                            .formatted(result.stuckPacks()));
        }
        Stream.concat(repository.findDamage().stream(), repository.damagedPacks().stream())
                .findFirst()
                .ifPresent(damage -> {
                    throw new DamagedException(
                            "Erased bytes may remain in what cannot be read. Run a repair. " + damage);
                });
        return result;
    }

    private Set<RandomId> jobs() {
        Snapshot.JobRef named = state.request().job();
        if (named != null) {
            return Set.of(named.id());
        }
        Set<RandomId> all = new HashSet<>();
        new Snapshots(repository.records()).forAll(snapshot -> {
            // Storing every night of an unrelated dump plain could multiply the size of the store.
            if (snapshot.value().stream() == null || matches.ledger.hasSnapshot(snapshot.id())) {
                all.add(snapshot.value().job().id());
            }
        });
        return all;
    }

    private void save(EraseRequest request, StagedContent ledger, EraseReceipt receipt) {
        state = new Erasures.Erasure(request, state.startedAt(), ledger, receipt, null);
        erasures.save(id, state);
    }
}
