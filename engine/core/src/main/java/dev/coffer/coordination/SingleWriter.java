package dev.coffer.coordination;

import dev.coffer.concurrent.Mutex;
import dev.coffer.crypto.Keyring;
import dev.coffer.crypto.ObjectCipher;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.ReadOnlyException;
import dev.coffer.error.StorageException;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.Store;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lets the server that started last write, by an object under {@code writers/}. There is no lock to break after a crash,
 * and no clock to trust.
 */
public final class SingleWriter implements Coordinator {
    private static final Logger LOG = LoggerFactory.getLogger(SingleWriter.class);

    private final Store store;
    private final Consumer<Runnable> catchUp;
    private final WriterClaim claim;
    private final Runnable stake;
    private final Mutex claiming = new Mutex();
    private volatile boolean claimed;
    private volatile @Nullable String readOnlyReason;

    /**
     * The first {@link #confirmWriter} that can write takes over. A server can so start on a full disk.
     *
     * @param catchUp reads what earlier writers left; it runs once they can acknowledge nothing more, and is given a check
     *     that this server is still current
     */
    public SingleWriter(
            Store store,
            Keyring keyring,
            Sharing.Alone alone,
            Instant now,
            @Nullable RandomId filledFrom,
            RandomGenerator random,
            Consumer<Runnable> catchUp) {
        this.store = store;
        this.catchUp = catchUp;
        Set<RandomId> earlier = WriterClaim.allIn(store);
        ObjectCipher cipher = keyring.newObject(ObjectKind.WRITER, random);
        this.claim = new WriterClaim(store, keyring, cipher.name().id(), earlier);
        this.stake = () -> claim.stake(cipher, now, filledFrom, null);
        if (!alone.displacesCluster()
                && WriterClaim.standing(earlier, store, keyring).stream()
                        .anyMatch(terms -> terms.cluster() == WriterClaim.ByCluster.HELD)) {
            readOnlyReason =
                    "This server is read-only: a cluster has the repository. Set COFFER_CLUSTER_ETCD to join it or, if all its nodes are gone, start once with COFFER_CLUSTER_TAKE_OVER=true.";
        }
    }

    /** Whether no server but a given repository's has written to a replica since that one last did. */
    public static boolean isFilledBy(RandomId primary, Store store, Keyring keyring) {
        Set<RandomId> others = WriterClaim.allIn(store);
        for (RandomId writer : List.copyOf(others)) {
            WriterClaim.termsOf(writer, store, keyring)
                    .filter(terms -> primary.equals(terms.filledFrom()))
                    .ifPresent(terms -> {
                        others.remove(writer);
                        others.removeAll(terms.supersedes());
                    });
        }
        return others.isEmpty();
    }

    @Override
    public void confirmWriter() {
        if (!claimed) {
            claiming.run(this::takeOver);
        }
        if (!checkNoSuccessor().contains(claim.id)) {
            // Not final: the disk may come back.
            throw new StorageException(
                    "This server's writer record is gone from %s. Is the disk still mounted? If so, restart the server."
                            .formatted(store.location()));
        }
    }

    @Override
    public Optional<ReadOnlyException> refusal() {
        return Optional.ofNullable(readOnlyReason).map(ReadOnlyException::new);
    }

    private void takeOver() {
        if (!claimed) {
            checkNoSuccessor();
            store.discardUnfinished();
            stake.run();
            catchUp.accept(this::checkNoSuccessor);
            claimed = true;
        }
    }

    /** Returns the writers that are in the store. */
    private Set<RandomId> checkNoSuccessor() {
        String reason = readOnlyReason;
        if (reason == null) {
            Set<RandomId> writers = WriterClaim.allIn(store);
            Optional<RandomId> successor = claim.successorAmong(writers);
            if (successor.isEmpty()) {
                return writers;
            }
            reason =
                    "This server is read-only: another one took over the repository%s. Use that one, or restart this one to take it back."
                            .formatted(claim.startOf(successor.get()));
            readOnlyReason = reason;
            LOG.error("{}", reason);
        }
        throw new ReadOnlyException(reason);
    }
}
