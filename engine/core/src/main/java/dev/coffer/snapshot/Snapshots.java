package dev.coffer.snapshot;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.encoding.RandomId;
import dev.coffer.error.ConflictException;
import dev.coffer.records.Listing;
import dev.coffer.records.RecordCopier;
import dev.coffer.records.RecordType;
import dev.coffer.records.Records;
import dev.coffer.records.Stored;
import dev.coffer.store.ObjectKind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The snapshots of a repository, job by job. Safe for many threads. */
public final class Snapshots {
    private static final RecordType<Snapshot> TYPE =
            new RecordType<>(ObjectKind.SNAPSHOT, "snapshot", Snapshot.class, Snapshots::listsOf);

    private final Records records;

    public Snapshots(Records records) {
        this.records = records;
    }

    /** All that the snapshot needs must be durable already. */
    public Stored<Snapshot> add(Snapshot snapshot) {
        return records.create(TYPE, snapshot);
    }

    /** Adds it to another repository, in which all that it needs must be durable already. Nobody has read it back from there. */
    public static void copy(RecordCopier copier, Stored<Snapshot> snapshot) {
        Snapshot original = snapshot.value();
        copier.copy(
                TYPE,
                new Stored<>(
                        snapshot.id(),
                        original.with(new Checks(null, original.checks().loaded()))));
    }

    /** Finds it in the trash too. Another job's snapshot is not found. */
    public Optional<Stored<Snapshot>> find(RandomId job, RandomId id) {
        return records.find(TYPE, id)
                .filter(snapshot -> snapshot.value().job().id().equals(job));
    }

    /** Whether it exists outside the trash. */
    public boolean isLive(RandomId id) {
        return records.find(TYPE, id)
                .filter(snapshot -> snapshot.value().trashedAt() == null)
                .isPresent();
    }

    public Optional<Stored<Snapshot>> latest(RandomId job) {
        return records.first(TYPE, liveList(job));
    }

    /** The newest outside the trash that has had a drill, with whatever result. */
    public Optional<Stored<Snapshot>> latestChecked(RandomId job) {
        return records.first(TYPE, checkedList(job));
    }

    /** The newest outside the trash that a verify has found damaged. */
    public Optional<Stored<Snapshot>> latestDamaged(RandomId job) {
        return records.first(TYPE, damagedList(job));
    }

    /** The one that came before another. */
    public Optional<Stored<Snapshot>> before(RandomId job, RandomId id) {
        return records.before(TYPE, liveList(job), id);
    }

    public void forLatestOfEachJob(Consumer<Stored<Snapshot>> visitor) {
        records.forFirstOfEach(TYPE, "snapshots", visitor);
    }

    public Optional<Stored<Snapshot>> sentWithKey(RandomId job, String idempotencyKey) {
        return records.first(TYPE, keyList(job, idempotencyKey));
    }

    /** Newest first. */
    public Listing<Stored<Snapshot>> list(
            RandomId job, boolean trashed, Predicate<Snapshot> filter, @Nullable String cursor, int limit) {
        return records.list(TYPE, trashed ? trashList(job) : liveList(job), filter, cursor, limit);
    }

    /** Of all jobs and in the trash too, in no order, as they were at one moment. */
    public void forAll(Consumer<Stored<Snapshot>> visitor) {
        records.forAll(TYPE, visitor);
    }

    /** Those outside the trash, newest first. */
    public void forEach(RandomId job, Consumer<Stored<Snapshot>> visitor) {
        records.forEach(TYPE, liveList(job), visitor);
    }

    public void forEachTrashed(RandomId job, Consumer<Stored<Snapshot>> visitor) {
        records.forEach(TYPE, trashList(job), visitor);
    }

    public boolean hasTrash(RandomId job) {
        return records.hasAtLeast(1, trashList(job));
    }

    /** Also those that were deleted. */
    public List<Snapshot.JobRef> jobsWithTrash() {
        List<Snapshot.JobRef> jobs = new ArrayList<>();
        records.forFirstOfEach(
                TYPE, "trash", snapshot -> jobs.add(snapshot.value().job()));
        return jobs;
    }

    public void trash(RandomId id, Instant now) {
        records.urgently()
                .update(
                        TYPE,
                        id,
                        snapshot ->
                                withoutHold(id, snapshot).withTrashedAt(requireNonNullElse(snapshot.trashedAt(), now)));
    }

    public Stored<Snapshot> undelete(RandomId id) {
        return records.urgently().update(TYPE, id, snapshot -> snapshot.withTrashedAt(null));
    }

    public Stored<Snapshot> setVerified(RandomId id, Checks.@Nullable Verified verified) {
        return records.update(
                TYPE,
                id,
                snapshot -> snapshot.with(new Checks(verified, snapshot.checks().loaded())));
    }

    public Stored<Snapshot> setLoaded(RandomId id, Checks.Loaded loaded) {
        return records.update(
                TYPE, id, snapshot -> snapshot.with(new Checks(snapshot.checks().verified(), loaded)));
    }

    /** Null releases the hold. */
    public Stored<Snapshot> setHold(RandomId id, Snapshot.@Nullable Hold hold) {
        return records.urgently().update(TYPE, id, snapshot -> {
            if (hold != null && snapshot.trashedAt() != null) {
                throw new ConflictException("The snapshot " + id + " is in the trash. Undelete it first.");
            }
            return snapshot.withHold(hold);
        });
    }

    /** Changes what a snapshot contains. All that the new version needs must be durable already. */
    public Stored<Snapshot> rewrite(RandomId id, UnaryOperator<Snapshot> change) {
        return records.update(TYPE, id, snapshot -> change.apply(withoutHold(id, snapshot)));
    }

    public void purge(RandomId id) {
        purge(id, snapshot -> {});
    }

    /** Purges it unless {@code check} throws for it as it is at that moment. */
    public void purge(RandomId id, Consumer<Snapshot> check) {
        records.delete(TYPE, id, snapshot -> {
            check.accept(withoutHold(id, snapshot));
            // The lock would keep its objects, but not keep it from being hidden by the record of its deletion.
            records.lockPeriodFrom(snapshot.time()).ifPresent(end -> {
                throw new ConflictException(
                        "The snapshot %s is locked until %s, and cannot be purged before. It can wait in the trash."
                                .formatted(id, end));
            });
        });
    }

    private static Snapshot withoutHold(RandomId id, Snapshot snapshot) {
        if (snapshot.hold() != null) {
            throw new ConflictException("The snapshot " + id + " has a hold. Release that first.");
        }
        return snapshot;
    }

    private static List<String> listsOf(Snapshot snapshot) {
        RandomId job = snapshot.job().id();
        Origin.Idempotency sent = snapshot.origin().idempotency();
        if (snapshot.trashedAt() != null) {
            return List.of(trashList(job));
        }
        List<String> lists = new ArrayList<>(List.of(liveList(job)));
        if (sent != null) {
            lists.add(keyList(job, sent.key()));
        }
        if (snapshot.checks().countAsDrill()) {
            lists.add(checkedList(job));
        }
        if (snapshot.checks().failedVerify()) {
            lists.add(damagedList(job));
        }
        return lists;
    }

    private static String liveList(RandomId job) {
        return "snapshots/" + job;
    }

    private static String checkedList(RandomId job) {
        return "checked/" + job;
    }

    private static String damagedList(RandomId job) {
        return "damaged/" + job;
    }

    private static String trashList(RandomId job) {
        return "trash/" + job;
    }

    private static String keyList(RandomId job, String key) {
        return "idempotency/" + job + "/" + key;
    }
}
