package dev.coffer.records;

import dev.coffer.concurrent.Mutex;
import dev.coffer.concurrent.TaskGroup;
import dev.coffer.coordination.Change;
import dev.coffer.coordination.Coordinator;
import dev.coffer.crypto.Keyring;
import dev.coffer.crypto.ObjectCipher;
import dev.coffer.crypto.SealedObject;
import dev.coffer.encoding.Json;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.LockedException;
import dev.coffer.error.NoSpaceException;
import dev.coffer.error.NotFoundException;
import dev.coffer.error.StorageException;
import dev.coffer.index.ListPosition;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Store;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads and writes records. A write that returns is durable, and was made while this server was the writer. One that
 * throws may still show after the next start, but only whole. Safe for many threads.
 */
public final class Records {
    /** The settings in this list are locked along with each snapshot, in a store that has a lock period. */
    public static final String LASTING = "lasting";

    private static final Logger LOG = LoggerFactory.getLogger(Records.class);
    private static final int PAGE_ITEMS = 256;

    private final Store store;
    private final Keyring keyring;
    private final RecordCache cache;
    private final Coordinator coordinator;
    private final RandomGenerator random;
    private final InstantSource clock;
    private final Mutex changing;
    private final boolean urgent;

    public Records(
            Store store,
            Keyring keyring,
            RecordCache cache,
            Coordinator coordinator,
            RandomGenerator random,
            InstantSource clock) {
        this(store, keyring, cache, coordinator, random, clock, new Mutex(), false);
    }

    private Records(
            Store store,
            Keyring keyring,
            RecordCache cache,
            Coordinator coordinator,
            RandomGenerator random,
            InstantSource clock,
            Mutex changing,
            boolean urgent) {
        this.store = store;
        this.keyring = keyring;
        this.cache = cache;
        this.coordinator = coordinator;
        this.random = random;
        this.clock = clock;
        this.changing = changing;
        this.urgent = urgent;
    }

    /** The same records, for writes that lead to freeing space, and so must work on a full disk. Deletions always do. */
    public Records urgently() {
        return new Records(store, keyring, cache, coordinator, random, clock, changing, true);
    }

    public <T> Optional<Stored<T>> find(RecordType<T> type, RandomId id) {
        return cache.newest(type.kind(), id).flatMap(version -> valueOf(type, version));
    }

    /** The newest of a list. */
    public <T> Optional<Stored<T>> first(RecordType<T> type, String list) {
        return list(type, list, null, 1).items().stream().findFirst();
    }

    /** Newest first. */
    public <T> Listing<Stored<T>> list(RecordType<T> type, String list, @Nullable String cursor, int limit) {
        List<ListPosition> positions = cache.list(list, cursor == null ? null : ListPosition.parse(cursor), limit + 1);
        List<Stored<T>> items = positions.stream()
                .limit(limit)
                .flatMap(position -> cache.newest(type.kind(), position.id()).stream())
                // It may have left the list since the list was read.
                .filter(version -> version.lists().contains(list))
                .flatMap(version -> valueOf(type, version).stream())
                .toList();
        return new Listing<>(
                items, positions.size() > limit ? positions.get(limit - 1).toString() : null);
    }

    /** Newest first, and only what passes the filter. */
    public <T> Listing<Stored<T>> list(
            RecordType<T> type, String list, Predicate<T> filter, @Nullable String cursor, int limit) {
        List<Stored<T>> items = new ArrayList<>();
        String next = cursor;
        do {
            Listing<Stored<T>> page = list(type, list, next, limit - items.size());
            page.items().stream().filter(item -> filter.test(item.value())).forEach(items::add);
            next = page.next();
        } while (next != null && items.size() < limit);
        return new Listing<>(items, next);
    }

    /** The newest of a list that is older than a record, which need not be in the list any more. */
    public <T> Optional<Stored<T>> before(RecordType<T> type, String list, RandomId id) {
        return cache.newest(type.kind(), id)
                .flatMap(version -> list(type, list, version.position().toString(), 1).items().stream()
                        .findFirst());
    }

    /** Visits a whole list, newest first, a page at a time. */
    public <T> void forEach(RecordType<T> type, String list, Consumer<Stored<T>> visitor) {
        String cursor = null;
        do {
            Listing<Stored<T>> page = list(type, list, cursor, PAGE_ITEMS);
            page.items().forEach(visitor);
            cursor = page.next();
        } while (cursor != null);
    }

    /** Visits every record of a type, in no order, as they were at one moment. It reads all of the type's kind. */
    public <T> void forAll(RecordType<T> type, Consumer<Stored<T>> visitor) {
        cache.forEachNewest(type.kind(), version -> valueOf(type, version).ifPresent(visitor));
    }

    /** Visits a list of settings of any types, of which each value has the members of one class. */
    public <T> void forEachValue(String list, Class<T> common, Consumer<T> visitor) {
        forEachVersion(
                list,
                version -> Optional.ofNullable(version.value())
                        .ifPresent(value -> visitor.accept(Json.convert(value, common))));
    }

    /** Visits the newest of each list whose name is the family's, a slash, and more. */
    public <T> void forFirstOfEach(RecordType<T> type, String family, Consumer<Stored<T>> visitor) {
        cache.forFirstOfEach(family, position -> find(type, position.id()).ifPresent(visitor));
    }

    /** Up to a page of those that come after the newest {@code count} of a list. */
    public <T> List<Stored<T>> beyond(RecordType<T> type, String list, int count) {
        return cache.list(list, null, count + PAGE_ITEMS).stream()
                .skip(count)
                .flatMap(position -> find(type, position.id()).stream())
                .toList();
    }

    public boolean hasAtLeast(int count, String list) {
        return cache.list(list, null, count).size() == count;
    }

    public <T> Stored<T> create(RecordType<T> type, T value) {
        return create(type, RandomId.draw(random), value);
    }

    /** The caller makes sure that no record with this id has a value. */
    public <T> Stored<T> create(RecordType<T> type, RandomId id, T value) {
        coordinator.confirmWriter();
        Optional<Long> order = cache.newest(type.kind(), id).map(Version::order);
        write(
                type.kind(),
                sequence -> new Version(
                        id,
                        type.name(),
                        sequence,
                        order.orElse(sequence),
                        type.lists().apply(value),
                        value));
        return new Stored<>(id, value);
    }

    /** Makes a record, or replaces its value. */
    public <T> Stored<T> put(RecordType<T> type, RandomId id, T value) {
        return changing(id, () -> create(type, id, value));
    }

    /** Replaces a record's value with what {@code change} makes of the current one. No change comes in between. */
    public <T> Stored<T> update(RecordType<T> type, RandomId id, UnaryOperator<T> change) {
        return changing(id, () -> {
            Version old = existing(type, id);
            T value = change.apply(valueOf(type, old).orElseThrow().value());
            write(
                    type.kind(),
                    sequence -> new Version(
                            id, type.name(), sequence, old.order(), type.lists().apply(value), value));
            return new Stored<>(id, value);
        });
    }

    public void delete(RecordType<?> type, RandomId id) {
        delete(type, id, value -> {});
    }

    /** Deletes a record unless {@code check} throws for its value. No change comes in between. */
    public <T> void delete(RecordType<T> type, RandomId id, Consumer<T> check) {
        change(id, () -> {
            Version old = existing(type, id);
            check.accept(valueOf(type, old).orElseThrow().value());
            write(type.kind(), sequence -> new Version(id, type.name(), sequence, old.order(), List.of(), null));
        });
    }

    public long highestSequence() {
        return cache.highestSequence();
    }

    /** Whether a record has been as it is since the highest sequence number was the given one. */
    public boolean isUnchangedSince(RecordType<?> type, RandomId id, long sequence) {
        return cache.newest(type.kind(), id)
                .filter(version -> version.sequence() <= sequence)
                .isPresent();
    }

    /** When the lock period ends that began at a moment. Empty if it has ended, or the store has none. */
    public Optional<Instant> lockPeriodFrom(Instant start) {
        return Optional.of(start.plus(store.lockPeriod()))
                .filter(end -> end.isAfter(start) && end.isAfter(clock.instant()));
    }

    /** Adds a call to the group for each record in {@link #LASTING}. */
    public void lockLasting(TaskGroup calls) {
        List<ListPosition> page = cache.list(LASTING, null, PAGE_ITEMS);
        for (; !page.isEmpty(); page = cache.list(LASTING, page.getLast(), PAGE_ITEMS)) {
            page.forEach(position -> cache.newestName(ObjectKind.SETTING, position.id())
                    .ifPresent(name -> calls.add(() -> {
                        try {
                            store.lock(name);
                        } catch (NotFoundException e) {
                            LOG.debug("{} was superseded meanwhile, or is lost. No snapshot needs it.", name);
                        }
                    })));
        }
    }

    /** When the last lock ends on a superseded version whose sequence number is at most the given one. */
    public Optional<Instant> supersededLockedUntil(long sequence) {
        NavigableSet<Instant> ends = new TreeSet<>();
        RecordCache.KINDS.forEach(kind -> cache.forEachObject(kind, (name, id) -> {
            if (!cache.isNewest(name, id)) {
                store.lockedUntil(name)
                        .filter(end -> Version.open(SealedObject.read(store, name, keyring), keyring)
                                        .sequence()
                                <= sequence)
                        .ifPresent(ends::add);
            }
        }));
        return Optional.ofNullable(ends.pollLast());
    }

    /**
     * Deletes the superseded objects that are left, and then the records of deletions, which nothing needs without those.
     *
     * @param knownUpTo the sequence number up to which other nodes have stored nothing that this one does not know
     */
    public void clearAway(long knownUpTo) {
        for (ObjectKind kind : RecordCache.KINDS) {
            cache.forEachObject(
                    kind,
                    (name, id) -> changing.run(() -> {
                        if (!cache.isNewest(name, id) && deleteObject(name)) {
                            cache.forget(name);
                        }
                    }));
        }
        long horizon = Math.min(knownUpTo, cache.highestSequence());
        if (cache.mayLackAnObject()) {
            // It may be an older version of a deleted record, which would come back.
            return;
        }
        AtomicBoolean announced = new AtomicBoolean();
        for (ObjectKind kind : RecordCache.KINDS) {
            Set<RandomId> withOlderObjects = new HashSet<>();
            cache.forEachObject(kind, (name, id) -> {
                if (!cache.isNewest(name, id)) {
                    withOlderObjects.add(id);
                }
            });
            cache.forEachObject(kind, (name, id) -> {
                if (!withOlderObjects.contains(id)
                        && deletionIn(name, id)
                                .filter(sequence -> sequence <= horizon)
                                .isPresent()
                        && store.lockedUntil(name).isEmpty()) {
                    if (!announced.getAndSet(true)) {
                        urgently().put(Horizon.TYPE, Horizon.ID, new Horizon());
                        cache.passHorizon();
                    }
                    change(id, () -> clearDeletion(name, id));
                }
            });
        }
    }

    void forEachVersion(String listOfSettings, Consumer<Version> visitor) {
        List<ListPosition> page = cache.list(listOfSettings, null, PAGE_ITEMS);
        for (; !page.isEmpty(); page = cache.list(listOfSettings, page.getLast(), PAGE_ITEMS)) {
            page.forEach(position -> newest(ObjectKind.SETTING, position.id()).ifPresent(visitor));
        }
    }

    Optional<Version> newest(ObjectKind kind, RandomId id) {
        return cache.newest(kind, id);
    }

    /** Writes a version of another repository's record, which keeps its place in the lists. */
    void adopt(ObjectKind kind, Version foreign, List<String> lists, @Nullable Object value) {
        change(foreign.id(), () -> {
            coordinator.confirmWriter();
            cache.passSequence(foreign.order());
            write(kind, sequence -> new Version(foreign.id(), foreign.type(), sequence, foreign.order(), lists, value));
        });
    }

    private <T> T changing(RandomId id, Supplier<T> change) {
        return coordinator.exclusively("record " + id, () -> changing.get(change));
    }

    private void change(RandomId id, Runnable change) {
        coordinator.runExclusively("record " + id, () -> changing.run(change));
    }

    /** Its sequence number, if the object is the newest version of a record and deletes it. */
    private Optional<Long> deletionIn(ObjectName name, RandomId id) {
        return cache.newest(name.kind(), id)
                .filter(version -> version.value() == null && cache.isNewest(name, id))
                .map(Version::sequence);
    }

    private void clearDeletion(ObjectName name, RandomId id) {
        deletionIn(name, id).ifPresent(sequence -> {
            // Told first, since a node that has not read the deletion yet would never learn of it after a crash here.
            coordinator.announce(new Change.RecordRemoved(name.kind(), id, sequence));
            if (deleteObject(name)) {
                cache.remove(name, id);
            }
        });
    }

    /** False if it is locked. */
    private boolean deleteObject(ObjectName name) {
        coordinator.confirmWriter();
        try {
            store.delete(name);
            return true;
        } catch (LockedException e) {
            return false;
        }
    }

    /** What replaces or deletes a locked version is locked too, or the loss of it would bring that version back. */
    private boolean mustBeLocked(ObjectKind kind, Version version) {
        return !store.lockPeriod().isZero()
                && Stream.concat(Stream.of(version), cache.newest(kind, version.id()).stream())
                        .anyMatch(either -> either.lists().contains(LASTING));
    }

    private Version existing(RecordType<?> type, RandomId id) {
        coordinator.confirmWriter();
        return cache.newest(type.kind(), id)
                .filter(version -> valueOf(type, version).isPresent())
                .orElseThrow(() -> new NotFoundException(id + " does not exist any more."));
    }

    private void write(ObjectKind kind, LongFunction<Version> withSequence) {
        ObjectCipher cipher = keyring.newObject(kind, random);
        Version version =
                withSequence.apply(coordinator.beginRecord(cipher.name()).orElseGet(cache::nextSequence));
        SealedObject object = SealedObject.seal(cipher, Json.encode(version));
        try {
            object.writeTo(store, urgent || version.value() == null);
            if (mustBeLocked(kind, version)) {
                store.lock(object.name());
            }
            coordinator.confirmWriter();
            coordinator.announce(
                    new Change.ObjectStored(object.name(), object.bytes().size()));
            cache.add(object, version).ifPresent(this::deleteSuperseded);
        } catch (RuntimeException e) {
            cache.noteFailedWrite();
            throw e;
        }
    }

    private void deleteSuperseded(ObjectName name) {
        try {
            store.delete(name);
            cache.forget(name);
        } catch (LockedException e) {
            LOG.debug("A reclaim deletes it later. {}", e.getMessage());
        } catch (StorageException | NoSpaceException e) {
            LOG.warn("A superseded record stays in the store, which does no harm. {}", e.getMessage());
        }
    }

    private static <T> Optional<Stored<T>> valueOf(RecordType<T> type, Version version) {
        return Optional.ofNullable(version.value())
                .filter(value -> type.name().equals(version.type()))
                .map(value -> new Stored<>(version.id(), Json.convert(value, type.valueClass())));
    }
}
