package dev.coffer.store;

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

    /** Visits, in any order, every object of a kind that exists throughout the call; or throws. */
    void list(ObjectKind kind, Consumer<Listed> visitor);

    /** Deleting what is not there succeeds. */
    void delete(ObjectName name);

    /** Removes what puts left that never ended. It may fail puts that are running. */
    void discardUnfinished();

    /** The store's address, for messages. It holds no secret. */
    String location();
}
