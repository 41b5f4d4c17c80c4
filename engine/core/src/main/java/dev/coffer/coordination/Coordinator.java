package dev.coffer.coordination;

import dev.coffer.error.ReadOnlyException;
import dev.coffer.store.ObjectName;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The steps on which the servers of one repository must agree. The defaults are those of a server that writes alone, and
 * so has nobody to wait for, to tell or to hear from.
 */
public interface Coordinator extends AutoCloseable {
    /**
     * Returns only if this server was allowed to write at some moment during the call. So what it made durable before the
     * call is seen by every server that takes over after it.
     *
     * @throws ReadOnlyException if it may not write, saying why
     */
    void confirmWriter();

    /** Why this server may not write, as far as it knows without asking. */
    Optional<ReadOnlyException> refusal();

    /**
     * Runs work while no other node runs work of that name, and with all that they have changed taken in. If the node
     * loses its lease meanwhile, the work can write nothing more. Threads of one server need a mutex besides.
     *
     * @param whenBusy runs each time that the work has to wait, and may throw to give up
     */
    default <T> T exclusively(String name, Runnable whenBusy, Supplier<T> work) {
        return work.get();
    }

    default <T> T exclusively(String name, Supplier<T> work) {
        return exclusively(name, () -> {}, work);
    }

    default void runExclusively(String name, Runnable work) {
        var unused = exclusively(name, () -> {
            work.run();
            return true;
        });
    }

    /** Comes before a record's object is stored. Returns its sequence number, unless this server counts by itself. */
    default OptionalLong beginRecord(ObjectName object) {
        return OptionalLong.empty();
    }

    /**
     * Has all nodes learn what this one knows, from listing the store, of writes that never ended.
     *
     * @param listedAfter the highest sequence number before the listing
     * @return the sequence number up to which no object can be in the store that this server does not know
     */
    default long settleRecords(long listedAfter, Predicate<ObjectName> isKnown) {
        return Long.MAX_VALUE;
    }

    /** When this returns, no other node can {@link #follow} without taking the change in. */
    default void announce(Change change) {}

    /** For a change that may come late or get lost. It neither waits nor fails. */
    default void mention(Change change) {}

    /** Takes in all that other nodes have announced, unless etcd is out of reach. */
    default void follow() {}

    default SharedPins pins() {
        return new SharedPins() {};
    }

    @Override
    default void close() {}

    static Coordinator readOnly(String reason) {
        return new Coordinator() {
            @Override
            public void confirmWriter() {
                throw new ReadOnlyException(reason);
            }

            @Override
            public Optional<ReadOnlyException> refusal() {
                return Optional.of(new ReadOnlyException(reason));
            }
        };
    }
}
