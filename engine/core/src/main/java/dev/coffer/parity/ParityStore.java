package dev.coffer.parity;

import dev.coffer.concurrent.Background;
import dev.coffer.error.LockedException;
import dev.coffer.error.NoSpaceException;
import dev.coffer.error.NotFoundException;
import dev.coffer.error.StorageException;
import dev.coffer.store.ColdUse;
import dev.coffer.store.Content;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import dev.coffer.store.Store;
import dev.coffer.store.Warmth;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Condition;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Keeps a spare for each object, and reads through damage with it. A spare is written after its object and deleted
 * before it. So no crash leaves one alone, and one that is alone means that its object was lost, not deleted.
 */
public final class ParityStore implements Store {
    private final Store store;
    private final boolean writesSpares;
    private final Spares spares;
    private final Ailing ailing = new Ailing();
    private final Healer healer;
    /** Else mending could bring back what is being deleted. */
    private final Turns turns = new Turns();

    private ParityStore(Store store, boolean writesSpares) {
        this.store = store;
        this.writesSpares = writesSpares;
        this.spares = new Spares(store);
        this.healer = new Healer(store, ailing);
    }

    /**
     * Whatever deletes in a store that has ever had spares must do so through this, even if it writes none.
     *
     * @param writesSpares whether new objects get them; those that exist are used, mended and deleted either way
     */
    public static ParityStore over(Store store, boolean writesSpares) {
        return new ParityStore(store, writesSpares);
    }

    public Ailing ailing() {
        return ailing;
    }

    /** It succeeds without the spare if that cannot be written: the object is durable, and will be seen. */
    @Override
    public void put(ObjectName name, Payload payload) {
        store.put(name, payload);
        if (writesSpares && !name.kind().isSpare()) {
            try {
                spares.put(name, Spares.encode(name, payload));
                ailing.forget(name);
            } catch (NoSpaceException | StorageException e) {
                ailing.note(name, "has no spare. " + e.getMessage());
            }
        }
    }

    @Override
    public byte[] read(ObjectName name, long offset, int maxLength) {
        return readChecked(name, offset, maxLength, bytes -> bytes);
    }

    @Override
    public <T> T readChecked(ObjectName name, long offset, int maxLength, Function<byte[], T> check) {
        return name.kind().isSpare()
                ? store.readChecked(name, offset, maxLength, check)
                : healer.read(name, offset, maxLength, check);
    }

    @Override
    public OptionalLong size(ObjectName name) {
        OptionalLong size = store.size(name);
        return size.isPresent() || name.kind().isSpare() ? size : sizeOfLost(name);
    }

    @Override
    public OptionalLong sizeAsWritten(ObjectName name) {
        return spares.usable(name)
                .map(spare -> OptionalLong.of(spare.layout.size()))
                .orElseGet(() -> size(name));
    }

    @Override
    public Condition examine(ObjectName name) {
        return turns.get(name, () -> {
            Condition condition = new Mending(store, name, writesSpares).condition();
            if (condition == Condition.MENDABLE) {
                ailing.note(name, "or its spare is damaged or lost.");
            }
            return condition;
        });
    }

    @Override
    public Mended mend(ObjectName name, Consumer<Content> check) {
        return turns.get(name, () -> {
            Mended mended = new Mending(store, name, writesSpares).mend(check);
            healer.forget(name);
            return mended;
        });
    }

    /** Sums are compared first, since the names need not fit in memory, and as a rule each spare has its object. */
    @Override
    public void list(ObjectKind kind, Consumer<Listed> visitor) {
        if (kind.isSpare()) {
            store.list(kind, visitor);
            return;
        }
        LongSummaryStatistics ofSpares = new LongSummaryStatistics();
        AtomicLong ofObjects = new AtomicLong();
        // Side by side, since every write waits for a listing of the writers.
        CompletableFuture<Void> listing =
                Background.run(() -> store.list(kind.spare(), spare -> ofSpares.accept(term(spare))));
        try {
            store.list(kind, listed -> {
                ofObjects.addAndGet(term(listed));
                visitor.accept(listed);
            });
        } finally {
            Background.awaitEnd(listing);
        }
        Background.await(listing);
        if (ofSpares.getCount() > 0 && ofSpares.getSum() != ofObjects.get()) {
            store.list(kind.spare(), spare -> {
                ObjectName name = new ObjectName(kind, spare.name().id());
                if (store.size(name).isEmpty()) {
                    sizeOfLost(name).ifPresent(size -> visitor.accept(new Listed(name, size)));
                }
            });
        }
    }

    @Override
    public void delete(ObjectName name) {
        if (name.kind().isSpare()) {
            store.delete(name);
            return;
        }
        turns.run(name, () -> {
            if (writesSpares) {
                // An object that stays keeps its spare.
                store.lockedUntil(name).ifPresent(end -> {
                    throw new LockedException(name + " is locked until " + end + ".");
                });
            }
            store.delete(name.spare());
            store.delete(name);
            // A put that is still running may have written it since, and found the object still there.
            store.delete(name.spare());
            healer.forget(name);
        });
    }

    @Override
    public ColdUse coldUse() {
        return store.coldUse();
    }

    @Override
    public Warmth warmth(ObjectName name) {
        return store.warmth(name);
    }

    @Override
    public Warmth thaw(ObjectName name) {
        return store.thaw(name);
    }

    @Override
    public Duration lockPeriod() {
        return store.lockPeriod();
    }

    @Override
    public void lock(ObjectName name) {
        store.lock(name);
        if (writesSpares) {
            try {
                store.lock(name.spare());
            } catch (NotFoundException e) {
                ailing.note(name, "has no spare.");
            }
        }
    }

    @Override
    public Optional<Instant> lockedUntil(ObjectName name) {
        return writesSpares
                ? Stream.of(name, name.spare())
                        .flatMap(part -> store.lockedUntil(part).stream())
                        .max(Comparator.naturalOrder())
                : store.lockedUntil(name);
    }

    @Override
    public void discardUnfinished() {
        store.discardUnfinished();
    }

    @Override
    public String location() {
        return store.location();
    }

    private OptionalLong sizeOfLost(ObjectName name) {
        OptionalLong size = spares.sizeOfLost(name);
        // It may have been put since it was looked for.
        if (size.orElse(0) > 0 && store.size(name).isEmpty() && spares.exists(name)) {
            ailing.note(name, "is lost, and its spare stands in for it.");
        }
        return size;
    }

    /** The descriptor's id is zero. */
    private static long term(Listed listed) {
        return listed.name().id().low() | 1;
    }
}
