package dev.coffer.records;

import dev.coffer.concurrent.Mutex;
import dev.coffer.crypto.Keyring;
import dev.coffer.crypto.SealedObject;
import dev.coffer.encoding.Json;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.CofferException;
import dev.coffer.error.DamagedException;
import dev.coffer.error.LockedException;
import dev.coffer.error.NotFoundException;
import dev.coffer.error.ReadOnlyException;
import dev.coffer.error.StorageException;
import dev.coffer.error.TooNewException;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Store;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lets the server that started last write, by an object under {@code writers/}. There is no lock to break after a
 * crash, and no clock to trust.
 */
public final class SingleWriter implements Coordinator {
    private static final Logger LOG = LoggerFactory.getLogger(SingleWriter.class);

    /** Planted claims must not make this one too large to write. */
    private static final int MAX_NAMED_CLAIMS = 10_000;

    /** @param filledFrom in a replica, the repository whose server made the claim */
    private record Claim(
            Instant startedAt,
            Set<RandomId> supersedes,
            @Nullable RandomId filledFrom) {}

    private final Store store;
    private final Keyring keyring;
    private final Consumer<Runnable> catchUp;
    private final Set<RandomId> superseded;
    private final SealedObject claim;
    private final Mutex claiming = new Mutex();
    private volatile boolean claimed;
    private volatile @Nullable String readOnlyReason;

    /**
     * The first {@link #confirmWriter} that can write takes over. A server can so start on a full disk.
     *
     * @param catchUp reads what earlier writers left; it runs once they can acknowledge nothing more, and is given a check that this server is still current
     */
    public SingleWriter(
            Store store,
            Keyring keyring,
            Instant now,
            @Nullable RandomId filledFrom,
            RandomGenerator random,
            Consumer<Runnable> catchUp) {
        this.store = store;
        this.keyring = keyring;
        this.catchUp = catchUp;
        this.superseded = writersIn(store);
        Set<RandomId> named =
                superseded.stream().limit(MAX_NAMED_CLAIMS).collect(Collectors.toCollection(TreeSet::new));
        this.claim = SealedObject.seal(
                keyring.newObject(ObjectKind.WRITER, random), Json.encode(new Claim(now, named, filledFrom)));
    }

    /** Whether no server but a given repository's has written to a replica since that one last did. */
    public static boolean isFilledBy(RandomId primary, Store store, Keyring keyring) {
        Set<RandomId> others = writersIn(store);
        for (RandomId writer : List.copyOf(others)) {
            try {
                Claim claim = claimOf(writer, store, keyring);
                if (primary.equals(claim.filledFrom())) {
                    others.remove(writer);
                    others.removeAll(claim.supersedes());
                }
            } catch (DamagedException | NotFoundException | TooNewException unreadable) {
                LOG.debug("{}", unreadable.getMessage());
            }
        }
        return others.isEmpty();
    }

    @Override
    public void confirmWriter() {
        if (!claimed) {
            claiming.run(this::takeOver);
        }
        if (!checkNoSuccessor().contains(claim.name().id())) {
            // Not final: the disk may come back.
            throw new StorageException(
                    "This server's writer record is gone from %s. Is the disk still mounted? If so, restart the server."
                            .formatted(store.location()));
        }
    }

    @Override
    public Optional<String> readOnlyReason() {
        return Optional.ofNullable(readOnlyReason);
    }

    private void takeOver() {
        if (!claimed) {
            checkNoSuccessor();
            store.discardUnfinished();
            claim.writeTo(store, true);
            superseded.forEach(this::deleteClaim);
            catchUp.accept(this::checkNoSuccessor);
            claimed = true;
        }
    }

    private void deleteClaim(RandomId writer) {
        try {
            store.delete(new ObjectName(ObjectKind.WRITER, writer));
        } catch (LockedException e) {
            LOG.debug("A superseded claim stays until a later start, which does no harm. {}", e.getMessage());
        }
    }

    /** Returns the writers that are in the store. */
    private Set<RandomId> checkNoSuccessor() {
        String reason = readOnlyReason;
        if (reason == null) {
            Set<RandomId> writers = writersIn(store);
            Optional<RandomId> successor = writers.stream()
                    .filter(id ->
                            !superseded.contains(id) && !id.equals(claim.name().id()))
                    .findAny();
            if (successor.isEmpty()) {
                return writers;
            }
            reason =
                    "This server is read-only: another one took over the repository%s. Use that one, or restart this one to take it back."
                            .formatted(startOf(successor.get()));
            readOnlyReason = reason;
            LOG.error("{}", reason);
        }
        throw new ReadOnlyException(reason);
    }

    private String startOf(RandomId writer) {
        try {
            return " at " + claimOf(writer, store, keyring).startedAt();
        } catch (CofferException unreadable) {
            return "";
        }
    }

    private static Claim claimOf(RandomId writer, Store store, Keyring keyring) {
        return Json.decode(
                SealedObject.read(store, new ObjectName(ObjectKind.WRITER, writer), keyring)
                        .open(keyring),
                Claim.class);
    }

    private static Set<RandomId> writersIn(Store store) {
        Set<RandomId> writers = new TreeSet<>();
        store.list(ObjectKind.WRITER, listed -> writers.add(listed.name().id()));
        return writers;
    }
}
