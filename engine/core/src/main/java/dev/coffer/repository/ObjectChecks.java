package dev.coffer.repository;

import com.google.protobuf.ByteString;
import dev.coffer.concurrent.TaskGroup;
import dev.coffer.crypto.SealedObject;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.NotFoundException;
import dev.coffer.error.TooNewException;
import dev.coffer.index.RecordIndex;
import dev.coffer.progress.Progress;
import dev.coffer.store.Content;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Store;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Compares objects with their spares, and opens the records among them. Safe for many threads. */
final class ObjectChecks {
    private static final int OBJECTS_AT_ONCE = 16;

    private final Packs packs;
    private final RecordIndex records;
    private final ChunkReader reader;
    private final Progress progress;
    private final AtomicLong withoutSpare = new AtomicLong();
    private volatile boolean toldOfKey;

    ObjectChecks(Packs packs, RecordIndex records, ChunkReader reader, Progress progress) {
        this.packs = packs;
        this.records = records;
        this.reader = reader;
        this.progress = progress;
    }

    /** All but packs. Records that are lost, or that this server never could read, are left to {@link Repository#findDamage}. */
    void checkAll() {
        reader.requireStore();

        try (TaskGroup checks = new TaskGroup(OBJECTS_AT_ONCE)) {
            ObjectKind.ORIGINALS.stream()
                    .filter(kind -> kind != ObjectKind.PACK)
                    .forEach(kind -> packs.store.list(kind, listed -> checks.add(() -> check(listed.name()))));
            checks.finish();
        }
    }

    /** What {@link #checkAll} has named already is not told twice. */
    void tellOfKeys(Set<String> damage) {
        if (!toldOfKey) {
            damage.forEach(message -> progress.problem(ByteString.EMPTY, message));
        }
    }

    void checkRecord(ObjectKind kind, RandomId id) {
        Supplier<Optional<ObjectName>> newest = () -> records.newest(kind, id).map(SealedObject::name);
        newest.get().ifPresent(name -> {
            if (packs.store.size(name).isPresent()) {
                check(name);
            } else if (newest.get().equals(Optional.of(name))) {
                reader.requireStore();
                progress.problem(
                        ByteString.EMPTY,
                        "%s, the record of %s, is gone from the store. Run a repair.".formatted(name, id));
            }
        });
    }

    /** Nothing is known against an object that has been deleted. */
    Store.Condition examine(ObjectName name) {
        try {
            Store.Condition condition =
                    reader.unlessLost(() -> packs.store.examine(name)).orElse(Store.Condition.BEYOND_MENDING);
            withoutSpare.addAndGet(condition == Store.Condition.NO_SPARE ? 1 : 0);
            return condition;
        } catch (NotFoundException e) {
            return Store.Condition.SOUND;
        }
    }

    void tellOfHiddenDamage(ObjectName name) {
        progress.problem(
                ByteString.EMPTY, name + " or its spare is damaged or lost. Nothing is lost yet: run a repair.");
    }

    void report() {
        if (withoutSpare.get() > 0) {
            progress.notice(
                    ByteString.EMPTY,
                    "Objects without parity or a copy: %d. A repair adds those.".formatted(withoutSpare.get()));
        }
    }

    private void check(ObjectName name) {
        progress.throwIfCancelled();
        progress.count("objects", 1);
        Store.Condition condition = examine(name);
        if (condition == Store.Condition.MENDABLE) {
            tellOfHiddenDamage(name);
        } else if (isUnreadable(name, condition)) {
            if (name.kind() == ObjectKind.KEY) {
                toldOfKey = true;
            }
            progress.problem(ByteString.EMPTY, name + " cannot be read. Run a repair.");
        }
    }

    private boolean isUnreadable(ObjectName name, Store.Condition condition) {
        return switch (name.kind()) {
            case SNAPSHOT, SETTING -> records.knows(name) && !opens(name);
            case DESCRIPTOR, KEY -> condition == Store.Condition.BEYOND_MENDING || !isAuthentic(name);
            default -> condition == Store.Condition.BEYOND_MENDING;
        };
    }

    /** Without a spare to compare with, only the next start would show the damage. */
    private boolean isAuthentic(ObjectName name) {
        try {
            return reader.unlessLost(() -> {
                        Authenticity.check(name, Content.of(packs.store, name), packs.keyring);
                        return true;
                    })
                    .isPresent();
        } catch (NotFoundException replaced) {
            return true;
        } catch (TooNewException e) {
            return false;
        }
    }

    private boolean opens(ObjectName record) {
        try {
            return reader.unlessLost(() -> SealedObject.read(packs.store, record, packs.keyring))
                    .isPresent();
        } catch (NotFoundException superseded) {
            return true;
        }
    }
}
