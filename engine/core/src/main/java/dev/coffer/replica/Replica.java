package dev.coffer.replica;

import com.google.protobuf.ByteString;
import dev.coffer.concurrent.Mutex;
import dev.coffer.error.ReadOnlyException;
import dev.coffer.error.StorageException;
import dev.coffer.error.UnavailableException;
import dev.coffer.maintenance.Reclaiming;
import dev.coffer.progress.Progress;
import dev.coffer.repository.Repository;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.snapshot.Snapshots;
import dev.coffer.store.Store;
import dev.coffer.verify.Depth;
import dev.coffer.verify.Verification;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One replica, which is opened when it is needed and closed after a failure, so it may be away for any time. It does one
 * thing at a time. Safe for many threads.
 */
public final class Replica implements AutoCloseable {
    /**
     * Where it lies.
     *
     * @param beforeOpening throws if the store is not fit for use; it is told whether a replica is about to be made there
     */
    public record Place(
            Store store, Path stateFolder, long maxObjectBytes, long cacheBytes, Consumer<Boolean> beforeOpening) {}

    private final Repository primary;
    private final ReplicaPolicy policy;
    private final Place place;
    private final Consumer<Snapshot.JobRef> copiesChanged;
    private final InstantSource clock;
    private final KnownReplicas known;
    private final OwedErases erases;
    private final Mutex working = new Mutex();
    private @Nullable Repository open;

    /** @param copiesChanged hears of each job of which the replica may have more or fewer snapshots than before */
    public Replica(
            Repository primary,
            ReplicaPolicy policy,
            Place place,
            Consumer<Snapshot.JobRef> copiesChanged,
            InstantSource clock) {
        this.copiesChanged = copiesChanged;
        this.primary = primary;
        this.policy = policy;
        this.place = place;
        this.clock = clock;
        this.known = new KnownReplicas(primary);
        this.erases = new OwedErases(primary);
    }

    /** Takes what is in the store for this replica, even if the store is empty or another server has written to it. */
    public void adopt(Progress progress) {
        working.run(progress::throwIfCancelled, () -> {
            close();
            open = open(true);
        });
    }

    /** Brings keys and settings level, and copies what it lacks of some jobs. */
    public void fill(Collection<Snapshot.JobRef> jobs, Progress progress) {
        use(progress, replica -> {
            Filler filler = new Filler(primary, replica, policy);

            if (erases.isUrgent(policy.name())) {
                rewrite(replica, progress);
            }
            filler.copySettings();
            jobs.forEach(job -> filler.fill(job, clock.instant(), progress, () -> copiesChanged.accept(job)));
        });
    }

    /** Carries out the erases that it owes, and tells until when Object Lock keeps it from ending them. */
    public Optional<Instant> erase(Progress progress) {
        AtomicReference<@Nullable Instant> lockedUntil = new AtomicReference<>();
        use(progress, replica -> {
            rewrite(replica, progress);
            erases.finish(policy.name(), replica, clock, progress).ifPresent(lockedUntil::set);
        });
        return Optional.ofNullable(lockedUntil.get());
    }

    /** Applies its retention to some jobs, and frees the space. The time must be one that can be relied on. */
    public void thin(Predicate<String> jobs, Instant now, Progress progress) {
        use(progress, replica -> {
            primary.requireAllRecords();
            replica.requireAllRecords();
            takeStock(replica);
            new Thinner(primary, replica, policy).thin(jobs, now, progress);
            var unused = Reclaiming.run(replica, progress);
        });
    }

    /** Verifies it, and repairs it from the primary if that finds damage. What stays damaged is among the problems. */
    public void check(Depth depth, Progress progress) {
        use(progress, replica -> {
            if (!verifies(replica, depth, progress)) {
                Repairing.run(replica, List.of(borrower -> borrower.accept(primary)), false, progress);
                // This clears the snapshots' marks.
                if (!verifies(replica, Depth.STRUCTURE, progress)
                        && progress.problems().count() == 0) {
                    progress.problem(ByteString.EMPTY, "The replica has damage that the primary cannot make up for.");
                }
            }
            takeStock(replica);
        });
    }

    /** For a repair of the primary, to which a delta would bring its bases, erased or not. */
    public Repairing.Source asSource(Progress progress) {
        return borrower -> {
            if (erases.hasOutlivedThePrimarys(policy.name())) {
                var unused = erase(progress.aside());
            }
            use(progress, borrower);
        };
    }

    /** Lends its repository, for reading. */
    public void use(Progress progress, Consumer<Repository> work) {
        working.run(progress::throwIfCancelled, () -> {
            if (open != null && !updatesKeys(open)) {
                close();
            }
            try {
                if (open == null) {
                    open = open(false);
                }
                work.accept(open);
            } catch (ReadOnlyException | StorageException e) {
                close();
                throw e;
            }
        });
    }

    public boolean isBusy() {
        return working.isHeld();
    }

    @Override
    public void close() {
        working.run(() -> {
            if (open != null) {
                open.close();
                open = null;
            }
        });
    }

    /** False if its disk was taken away or swapped, or another server has written to it. */
    private boolean updatesKeys(Repository replica) {
        try {
            replica.takeKeysFrom(primary);
            return true;
        } catch (UnavailableException e) {
            throw e;
        } catch (ReadOnlyException | StorageException e) {
            return false;
        }
    }

    private Repository open(boolean adopt) {
        // First of all, so that it owes every erase from now on.
        KnownReplicas.Known before = known.register(policy.name(), clock.instant());
        boolean isEmpty = !Repository.existsIn(place.store());
        if (isEmpty && before.made() && !adopt) {
            throw new UnavailableException(
                    "It is not in %s. Is its disk mounted? To fill a new one there, run a replicate task with `adopt`."
                            .formatted(place.store().location()),
                    null);
        }
        place.beforeOpening().accept(isEmpty);
        Repository replica = primary.openReplica(
                place.store(), place.stateFolder(), place.maxObjectBytes(), place.cacheBytes(), adopt);
        try {
            if (!before.made()) {
                known.save(new KnownReplicas.Known(policy.name(), before.since(), true, null));
            }
            replica.takeKeysFrom(primary);
            takeStock(replica);
            return replica;
        } catch (RuntimeException e) {
            replica.close();
            throw e;
        }
    }

    private void takeStock(Repository replica) {
        new Filler(primary, replica, policy).takeStock();
        new Snapshots(primary.records())
                .forLatestOfEachJob(
                        latest -> copiesChanged.accept(latest.value().job()));
    }

    private void rewrite(Repository replica, Progress progress) {
        // For the holds, which an erase respects.
        takeStock(replica);
        erases.rewrite(policy.name(), replica, clock, progress);
        takeStock(replica);
    }

    private boolean verifies(Repository replica, Depth depth, Progress progress) {
        Progress found = progress.aside();
        new Verification(replica, depth, clock.instant(), found, (snapshot, path) -> {}).run(null);
        return found.problems().count() == 0 && found.counts().getOrDefault("damagedSnapshots", 0L) == 0;
    }
}
