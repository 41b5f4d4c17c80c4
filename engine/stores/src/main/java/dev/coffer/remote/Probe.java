package dev.coffer.remote;

import dev.coffer.encoding.RandomId;
import dev.coffer.error.CofferException;
import dev.coffer.error.LockedException;
import dev.coffer.error.SetupException;
import dev.coffer.error.StorageException;
import dev.coffer.error.UnavailableException;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import dev.coffer.store.Store;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.random.RandomGenerator;

/** Tries what Coffer needs of a store, so that a wrong setting shows at the start and not in the night. */
public final class Probe {
    private static final int BYTES = 1024;
    private static final int RANGE_FROM = 5;
    private static final int RANGE_BYTES = 11;
    private static final int MAX_LEFTOVERS = 8;
    private static final Duration LEFTOVER_AGE = Duration.ofHours(1);
    private static final String RANGES = "The server, and any proxy before it, must honour Range headers.";

    private final RemoteStore store;
    private final String prefix;
    private final InstantSource clock;

    /** The prefix is how the names of the store's settings begin. */
    public Probe(RemoteStore store, String prefix, InstantSource clock) {
        this.store = store;
        this.clock = clock;
        this.prefix = prefix;
    }

    /**
     * Writes nothing.
     *
     * @throws SetupException if no restore could work
     */
    public void checkReading() {
        Phase before = store.enter(Phase.STARTING);
        try {
            AtomicBoolean exists = new AtomicBoolean();
            step(
                    "reach it",
                    "",
                    () -> exists.set(store.size(ObjectName.DESCRIPTOR).isPresent()));
            step("list it", "The credentials need the right to list.", () -> store.list(ObjectKind.KEY, listed -> {}));
            if (exists.get()) {
                step(
                        "read a range",
                        RANGES,
                        () -> readRange(ObjectName.DESCRIPTOR, store.read(ObjectName.DESCRIPTOR, 0, BYTES)));
            }
        } finally {
            var unused = store.enter(before);
        }
    }

    /**
     * Puts, reads, lists and deletes an object that is no part of a repository.
     *
     * @return what is wrong, if backups work and deleting does not
     * @throws SetupException if no backup could work
     */
    public Optional<String> checkWriting(RandomGenerator random) {
        ObjectName name = new ObjectName(ObjectKind.PROBE, RandomId.draw(random));
        byte[] bytes = new byte[BYTES];
        random.nextBytes(bytes);
        ByteBuffer.wrap(bytes).putLong(clock.millis());
        Set<ObjectName> written = new LinkedHashSet<>(List.of(name));
        Optional<String> undeleted;
        Phase before = store.enter(Phase.STARTING);
        try {
            step(
                    "put an object",
                    "The credentials need the right to write, and the store needs room.",
                    () -> store.put(name, Payload.of(bytes)));
            try {
                step("read a range", RANGES, () -> readRange(name, bytes));
                step("list a new object", "No cache may stand before the store.", () -> list(name, written));
            } finally {
                undeleted = delete(written);
            }
        } finally {
            var unused = store.enter(before);
        }
        return undeleted;
    }

    private void readRange(ObjectName name, byte[] whole) {
        byte[] expected = Arrays.copyOfRange(
                whole, Math.min(whole.length, RANGE_FROM), Math.min(whole.length, RANGE_FROM + RANGE_BYTES));
        if (!Arrays.equals(store.read(name, RANGE_FROM, RANGE_BYTES), expected)) {
            throw new StorageException("Other bytes came than were asked for.");
        }
    }

    /** Also gathers what earlier probes could not delete. */
    private void list(ObjectName name, Set<ObjectName> written) {
        AtomicBoolean found = new AtomicBoolean();
        store.list(ObjectKind.PROBE, listed -> {
            found.compareAndSet(false, listed.equals(new Store.Listed(name, BYTES)));
            if (listed.size() == BYTES && written.size() <= MAX_LEFTOVERS && isLeftover(listed.name())) {
                written.add(listed.name());
            }
        });
        if (!found.get()) {
            throw new StorageException("The listing lacks it, or gives it another size.");
        }
    }

    /** A young one may be in use by another node that is starting. */
    private boolean isLeftover(ObjectName probe) {
        try {
            return ByteBuffer.wrap(store.read(probe, 0, Long.BYTES)).getLong()
                    < clock.millis() - LEFTOVER_AGE.toMillis();
        } catch (CofferException goneMeanwhile) {
            return false;
        }
    }

    private Optional<String> delete(Set<ObjectName> written) {
        for (ObjectName name : written) {
            try {
                store.delete(name);
            } catch (LockedException e) {
                // The bucket locks all that is new. A later probe deletes it.
            } catch (CofferException e) {
                return Optional.of(
                        explain("delete an object", "Without the right to delete, no space is ever freed.", e));
            }
        }
        return Optional.empty();
    }

    private void step(String action, String advice, Runnable step) {
        try {
            step.run();
        } catch (CofferException e) {
            throw new SetupException(explain(action, advice, e), e);
        }
    }

    private String explain(String action, String advice, CofferException failure) {
        return "The check of the store %s failed at the step \"%s\". %s %s"
                .formatted(
                        store.location(),
                        action,
                        failure.getMessage(),
                        failure instanceof UnavailableException
                                ? "Check the network, and the address in %1$sURL or %1$sENDPOINT.".formatted(prefix)
                                : advice)
                .strip();
    }
}
