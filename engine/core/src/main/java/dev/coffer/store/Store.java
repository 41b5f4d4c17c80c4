package dev.coffer.store;

import dev.coffer.error.LockedException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A place for write-once objects. Safe for many threads. Every method may throw {@link StorageException}, which
 * says nothing about the object: a failed put or delete may have taken effect, but only wholly.
 */
public interface Store {
    /** One row of a listing. */
    record Listed(ObjectName name, long size) {}

    /** How an object and its spare agree. Only the keys can tell whether an object without a spare is right. */
    enum Condition {
        /** Nothing is known against it. */
        SOUND,
        /** It should have a spare, and has none. */
        NO_SPARE,
        /** The object or its spare is damaged or lost, and {@link #mend} can put that right. */
        MENDABLE,
        /** More of it is damaged or lost than its spare makes up for. */
        BEYOND_MENDING
    }

    /** What {@link #mend} wrote. */
    enum Mended {
        NOTHING,
        SPARE,
        OBJECT
    }

    /**
     * Stores an object. On return it is durable and every reader sees it; no reader ever sees a part of it. An
     * existing name is used again only for its original bytes.
     *
     * @throws NoSpaceException if the store is full
     */
    void put(ObjectName name, Payload payload);

    /**
     * Reads a range, or as much of it as the object has.
     *
     * @throws NotFoundException if there is no such object
     */
    byte[] read(ObjectName name, long offset, int maxLength);

    /**
     * Reads a range, and returns what {@code check} makes of it. The check throws a {@link DamagedException} for bytes that
     * are not right. A store that keeps spares then tries those, as it does if the object is missing or unreadable.
     */
    default <T> T readChecked(ObjectName name, long offset, int maxLength, Function<byte[], T> check) {
        return check.apply(read(name, offset, maxLength));
    }

    /** Empty if there is no such object. */
    OptionalLong size(ObjectName name);

    /** Differs from {@link #size} for an object that was cut or has grown, if a spare tells of that. */
    default OptionalLong sizeAsWritten(ObjectName name) {
        return size(name);
    }

    /**
     * Compares all of an object with its spare, and so sees the damage that reads hide. It writes nothing.
     *
     * @throws NotFoundException if there is neither
     */
    default Condition examine(ObjectName name) {
        var unused = Content.of(this, name);
        return Condition.SOUND;
    }

    /**
     * Puts an object's original bytes back, and writes its spare if that is missing or damaged. Nothing is written until
     * {@code check} has accepted the object as it will be; it throws a {@link DamagedException} for one that is not right.
     * The caller must be the writer.
     *
     * @throws DamagedException if it is beyond mending
     * @throws NotFoundException if there is neither object nor spare
     */
    default Mended mend(ObjectName name, Consumer<Content> check) {
        check.accept(Content.of(this, name));
        return Mended.NOTHING;
    }

    default ColdUse coldUse() {
        return ColdUse.NONE;
    }

    /**
     * Reading an object that is not ready throws a {@link dev.coffer.error.FrozenException}. One that is missing counts as
     * ready: reading it tells the rest.
     */
    default Warmth warmth(ObjectName name) {
        return Warmth.READY;
    }

    /** Asks for an object to be thawed if it is frozen, and returns at once with its warmth. Safe to repeat. */
    default Warmth thaw(ObjectName name) {
        return Warmth.READY;
    }

    /** Visits, in any order, every object of a kind that exists throughout the call; or throws. */
    void list(ObjectKind kind, Consumer<Listed> visitor);

    /**
     * Deleting what is not there succeeds.
     *
     * @throws LockedException if it is locked, and then nothing of it is gone
     */
    void delete(ObjectName name);

    /** Zero if this server locks nothing here. If not, a put locks each pack, snapshot and descriptor for that long. */
    default Duration lockPeriod() {
        return Duration.ZERO;
    }

    /**
     * Makes sure that nobody can delete an object for the {@link #lockPeriod} from now. As a rule that takes no request.
     *
     * @throws NotFoundException if there is no such object
     */
    default void lock(ObjectName name) {}

    /** Empty if no lock stands in the way of deleting it now, whoever may have set one. */
    default Optional<Instant> lockedUntil(ObjectName name) {
        return Optional.empty();
    }

    /** Removes what puts left that never ended, or makes it durable if it is whole. It may fail puts that are running. */
    void discardUnfinished();

    /** The store's address, for messages. It holds no secret. */
    String location();
}
