package dev.coffer.records;

import dev.coffer.concurrent.Mutex;
import dev.coffer.concurrent.TaskGroup;
import dev.coffer.crypto.Keyring;
import dev.coffer.crypto.SealedObject;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.DamagedException;
import dev.coffer.error.NotFoundException;
import dev.coffer.error.StorageException;
import dev.coffer.error.TooNewException;
import dev.coffer.index.ListPosition;
import dev.coffer.index.RecordIndex;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Store;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the index of records level with the store. It only ever moves a record forward. */
public final class RecordCache {
    private static final Logger LOG = LoggerFactory.getLogger(RecordCache.class);
    private static final int PARALLEL_READS = 16;

    private final Store store;
    private final Keyring keyring;
    private final RecordIndex index;
    private final AtomicLong sequence;
    private final AtomicLong recordsRead = new AtomicLong();
    private final Mutex writing = new Mutex();

    public RecordCache(Store store, Keyring keyring, RecordIndex index) {
        this.store = store;
        this.keyring = keyring;
        this.index = index;
        this.sequence = new AtomicLong(index.highestSequence());
    }

    public long highestSequence() {
        return sequence.get();
    }

    /** How many records that others wrote were read from the store. */
    public long recordsRead() {
        return recordsRead.get();
    }

    /** Reads the records that are new in the store, and reports each object that is unreadable or lost. */
    public void catchUp(Consumer<String> damage) {
        for (ObjectKind kind : List.of(ObjectKind.SETTING, ObjectKind.SNAPSHOT)) {
            AtomicLong unaccounted = new AtomicLong();
            index.forEachObject(kind, (name, record) -> unaccounted.incrementAndGet());
            try (TaskGroup reads = new TaskGroup(PARALLEL_READS)) {
                store.list(kind, listed -> {
                    if (index.knows(listed.name())) {
                        unaccounted.decrementAndGet();
                    } else {
                        reads.add(() -> fetch(listed.name(), damage));
                    }
                });
                reads.finish();
            }
            if (unaccounted.get() != 0) {
                findLost(kind, damage);
            }
        }
    }

    long nextSequence() {
        return sequence.incrementAndGet();
    }

    Optional<Version> newest(ObjectKind kind, RandomId id) {
        return index.newest(kind, id).map(object -> Version.open(object, keyring));
    }

    List<ListPosition> list(String list, @Nullable ListPosition after, int limit) {
        return index.list(list, after, limit);
    }

    void forFirstOfEach(String family, Consumer<ListPosition> visitor) {
        index.forFirstOfEach(family, visitor);
    }

    /** Takes in an object that is durable in the store. Returns the object that it supersedes. */
    Optional<ObjectName> add(SealedObject object, Version version) {
        sequence.accumulateAndGet(version.sequence(), Math::max);
        return writing.get(() -> {
            Optional<SealedObject> known = index.newest(object.name().kind(), version.id());
            Version old = known.map(stored -> Version.open(stored, keyring)).orElse(version);
            if (known.isPresent() && !isNewer(version, object, old, known.get())) {
                index.addSuperseded(object.name(), version.id());
                return Optional.empty();
            }
            index.replace(object, version.sequence(), version.position(), version.lists(), old.position(), old.lists());
            return known.map(SealedObject::name);
        });
    }

    void forget(ObjectName superseded) {
        index.forgetSuperseded(superseded);
    }

    private static boolean isNewer(Version version, SealedObject object, Version old, SealedObject oldObject) {
        return version.sequence() == old.sequence()
                ? object.name().id().compareTo(oldObject.name().id()) > 0
                : version.sequence() > old.sequence();
    }

    private void fetch(ObjectName name, Consumer<String> damage) {
        try {
            SealedObject object = SealedObject.read(store, name);
            add(object, Version.open(object, keyring));
            recordsRead.incrementAndGet();
        } catch (DamagedException | TooNewException | StorageException e) {
            damage.accept(e.getMessage());
        } catch (NotFoundException e) {
            LOG.debug("{} was superseded after it was listed.", name);
        }
    }

    private void findLost(ObjectKind kind, Consumer<String> damage) {
        index.forEachObject(kind, (name, record) -> {
            if (store.size(name).isPresent()) {
                return;
            }
            if (index.newest(kind, record).orElseThrow().name().equals(name)) {
                damage.accept(
                        name
                                + " is gone from the store, though no server deleted it. This server goes on with its own copy.");
            } else {
                forget(name);
            }
        });
    }
}
