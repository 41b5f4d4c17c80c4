package dev.coffer.coordination;

import static java.util.Objects.requireNonNull;

import dev.coffer.coordination.Board.Range;
import dev.coffer.coordination.WriterClaim.ByCluster;
import dev.coffer.crypto.Keyring;
import dev.coffer.crypto.ObjectCipher;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.OutOfClusterException;
import dev.coffer.error.StorageException;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Store;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The cluster's claim on the store, which all its nodes share, and which etcd names. So a cluster and a lone server, or
 * two clusters, never write together. One node at a time joins or leaves.
 */
final class Founding {
    static final String CLAIM = "claim";

    private final Session session;
    private final Store store;
    private final Keyring keyring;
    private final InstantSource clock;
    private final RandomGenerator random;
    /** This node may supersede what it found at its start, and what it has written under since. */
    private final Set<RandomId> known;

    private volatile @Nullable WriterClaim claim;

    Founding(Session session, Store store, Keyring keyring, InstantSource clock, RandomGenerator random) {
        this.session = session;
        this.store = store;
        this.keyring = keyring;
        this.clock = clock;
        this.random = random;
        this.known = WriterClaim.allIn(store);
    }

    /** Takes up the claim that etcd names, or makes one if that is not current. */
    RandomId join() {
        Set<RandomId> claims = WriterClaim.allIn(store);
        Optional<RandomId> inEtcd = session.run(session.term(), new Board.Read(Range.of(CLAIM)))
                .value(CLAIM)
                .map(RandomId::of);
        // Its founder may be frozen, and store it at any later time.
        inEtcd.ifPresent(known::add);
        WriterClaim joined = inEtcd.flatMap(id -> WriterClaim.termsOf(id, store, keyring)
                        .map(terms -> new WriterClaim(store, keyring, id, terms.supersedes())))
                .filter(named -> named.isCurrentAmong(claims))
                .orElseGet(() -> found(claims));
        known.addAll(claims);
        known.add(joined.id);
        claim = joined;
        return joined.id;
    }

    boolean isCurrent() {
        return requireNonNull(claim).isCurrentAmong(WriterClaim.allIn(store));
    }

    /** For the last node that leaves, so that a lone server may follow. */
    void release() {
        Set<RandomId> claims = WriterClaim.allIn(store);
        if (requireNonNull(claim).isCurrentAmong(claims)) {
            session.run(session.term(), new Board.Delete(Range.of(CLAIM)));
            stake(keyring.newObject(ObjectKind.WRITER, random), claims, ByCluster.RELEASED);
        }
    }

    private WriterClaim found(Set<RandomId> claims) {
        if (store.size(ObjectName.DESCRIPTOR).isEmpty()) {
            throw new StorageException(store.location() + " holds no repository. Check that its disk is mounted.");
        }
        if (!claims.stream().allMatch(other -> known.contains(other) || isReleased(other))) {
            throw new OutOfClusterException(
                    "This node is read-only: a server outside its cluster took over the repository. Use that one, or restart a node to take it back.");
        }
        ObjectCipher cipher = keyring.newObject(ObjectKind.WRITER, random);
        known.add(cipher.name().id());
        // Named first: a claim that etcd did not name would look like a stranger's.
        List<Board.Step> steps = new ArrayList<>(Journal.beginning());
        steps.add(new Board.Put(CLAIM, cipher.name().id().toString(), null));
        steps.add(new Board.Delete(Range.of(OpenWrites.BASE)));
        session.run(session.term(), steps.toArray(Board.Step[]::new));
        store.discardUnfinished();
        return stake(cipher, claims, ByCluster.HELD);
    }

    private boolean isReleased(RandomId other) {
        return WriterClaim.termsOf(other, store, keyring)
                .filter(terms -> terms.cluster() == ByCluster.RELEASED)
                .isPresent();
    }

    private WriterClaim stake(ObjectCipher cipher, Set<RandomId> superseded, ByCluster how) {
        WriterClaim made = new WriterClaim(store, keyring, cipher.name().id(), superseded);
        made.stake(cipher, clock.instant(), null, how);
        return made;
    }
}
