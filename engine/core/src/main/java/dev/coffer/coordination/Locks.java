package dev.coffer.coordination;

import dev.coffer.coordination.Board.Condition;
import dev.coffer.crypto.KeyedHash;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.OutOfClusterException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.apache.commons.lang3.ObjectUtils;

/** Locks by name, across the nodes. A thread may take one that it holds. Each goes with its holder's lease. */
final class Locks {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(2);
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(100);

    private final Session session;
    private final KeyedHash names;
    private final RandomGenerator random;
    private final Map<String, Thread> holders = new ConcurrentHashMap<>();

    Locks(Session session, KeyedHash names, RandomGenerator random) {
        this.session = session;
        this.names = names;
        this.random = random;
    }

    /** Before a repository exists, there is nothing to be a member of. */
    static <T> T creating(Sharing.Node node, Supplier<T> work) {
        Board.Lease lease = node.board().lease(node.lease());
        try {
            String key = "creating";
            Board.Put put = new Board.Put(key, Long.toString(lease.id()), lease);
            take(put, () -> node.board().run("coffer/", List.of(Condition.absent(key)), List.of(put)), () -> {});
            return work.get();
        } finally {
            lease.revoke();
        }
    }

    <T> T holding(String name, Runnable whenBusy, Supplier<T> work) {
        if (Thread.currentThread().equals(holders.get(name))) {
            return work.get();
        }
        Term term = session.term();
        String key = "locks/" + names.idOf(name);
        Board.Put put = new Board.Put(key, RandomId.draw(random).toString(), term.lease);
        take(put, () -> session.run(term, List.of(Condition.absent(key)), put), whenBusy);
        holders.put(name, Thread.currentThread());
        try {
            return session.within(term, work);
        } finally {
            holders.remove(name, Thread.currentThread());
            release(term, put);
        }
    }

    private static void take(Board.Put put, Supplier<Board.Reply> attempt, Runnable whenBusy) {
        for (Duration pause = FIRST_PAUSE; ; pause = ObjectUtils.min(pause.multipliedBy(2), LONGEST_PAUSE)) {
            Board.Reply reply = attempt.get();
            // A call that was repeated finds its own key.
            if (reply.done() || reply.value(put.key()).equals(Optional.of(put.value()))) {
                return;
            }
            whenBusy.run();
            LockSupport.parkNanos(pause.toNanos());
        }
    }

    /** A call that is repeated must not take the lock from its next holder. */
    private void release(Term term, Board.Put put) {
        try {
            session.run(
                    term,
                    List.of(Condition.equal(put.key(), put.value())),
                    new Board.Delete(Board.Range.of(put.key())));
        } catch (OutOfClusterException leaseEnds) {
            // The work is done, and the lock goes with the lease.
        }
    }
}
