package dev.coffer.coordination;

import dev.coffer.crypto.Keyring;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.OutOfClusterException;
import dev.coffer.error.ReadOnlyException;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Store;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;

/** The coordinator of one node among equals. They agree through etcd, and keep all that must last in the store. */
public final class Cluster implements Coordinator {
    private static final String BACKUPS = "backups/";

    /** A backup that is running on some node. */
    public record RunningBackup(RandomId job, RandomId id) {}

    final Session session;
    final Locks locks;
    final Journal journal;
    final OpenWrites writes;
    final Founding founding;
    final Supplier<Follower> follower;
    private final ClusterPins pins;
    private final Membership membership;

    /**
     * The node is out until its membership is first tended.
     *
     * @param slot of the passphrase that this node was started with
     */
    public Cluster(
            Sharing.Node node,
            Store store,
            Keyring keyring,
            RandomId slot,
            Supplier<Follower> follower,
            InstantSource clock,
            RandomGenerator random) {
        this.follower = follower;
        session = new Session(node.board(), keyring.repository());
        locks = new Locks(session, keyring.hashFor("coffer lock names"), random);
        journal = new Journal(session, follower);
        writes = new OpenWrites(session, journal, clock);
        founding = new Founding(session, store, keyring, clock, random);
        pins = new ClusterPins(session, journal, random);
        membership = new Membership(this, node, slot, clock, random);
    }

    /** Runs work while no other node makes a repository. */
    public static <T> T creating(Sharing.Node node, Supplier<T> work) {
        return Locks.creating(node, work);
    }

    public Membership membership() {
        return membership;
    }

    @Override
    public void confirmWriter() {
        Term term = session.term();
        // etcd comes last: a store that is slow to answer must not make its word old.
        if (!founding.isCurrent()) {
            throw term.end("This node is read-only: the store does not show its cluster as the writer.");
        }
        session.run(term, new Board.Read(Board.Range.of(term.key())));
    }

    @Override
    public Optional<ReadOnlyException> refusal() {
        return session.whyOut().map(OutOfClusterException::new);
    }

    @Override
    public <T> T exclusively(String name, Runnable whenBusy, Supplier<T> work) {
        return locks.holding(name, whenBusy, () -> {
            journal.follow();
            session.term().requireLasting();
            return work.get();
        });
    }

    @Override
    public OptionalLong beginRecord(ObjectName object) {
        return OptionalLong.of(writes.begin(object));
    }

    @Override
    public long settleRecords(long listedAfter, Predicate<ObjectName> isKnown) {
        return writes.settle(listedAfter, isKnown);
    }

    @Override
    public void announce(Change change) {
        if (change instanceof Change.ObjectStored stored) {
            writes.end(stored);
        } else {
            journal.append(List.of(change));
        }
    }

    @Override
    public void mention(Change change) {
        journal.mention(change);
    }

    @Override
    public void follow() {
        try {
            journal.follow();
        } catch (OutOfClusterException e) {
            // The term has ended, so nothing is written on the strength of what is known. Reading goes on.
        }
    }

    @Override
    public SharedPins pins() {
        return pins;
    }

    /** Those of other nodes that were followed since the last call. */
    public List<Change.Note> takeNotes() {
        return journal.takeNotes();
    }

    /** The listener is called soon after most announcements, and must not block. */
    public void watch(Runnable listener) {
        session.watch(Journal.HEAD, listener);
    }

    /** Shows a backup to all nodes, until the result is run. */
    public Runnable show(RunningBackup backup) {
        Term term = session.term();
        String key = BACKUPS + backup.id();
        session.run(term, new Board.Put(key, backup.job().toString(), term.lease));
        return () -> session.remove(term, Board.Range.of(key));
    }

    public Set<RunningBackup> runningBackups() {
        return session.run(session.term(), new Board.Read(Board.Range.under(BACKUPS))).values().entrySet().stream()
                .map(shown -> new RunningBackup(
                        RandomId.of(shown.getValue()),
                        RandomId.of(shown.getKey().substring(BACKUPS.length()))))
                .collect(Collectors.toSet());
    }

    @Override
    public void close() {
        membership.leave();
    }
}
