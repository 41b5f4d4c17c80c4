package dev.coffer.coordination;

import dev.coffer.coordination.Board.Condition;
import dev.coffer.coordination.Board.Reply;
import dev.coffer.coordination.Board.Step;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.OutOfClusterException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A node's calls to etcd. Each change is made only if the node's term lasts. A call that fails ends the term: then the
 * lease takes away whatever the call may have left. Safe for many threads.
 */
final class Session {
    private static final String LEASE_LOST =
            "This node has lost its lease in etcd, so it takes no writes until it has joined the cluster again. Try again.";

    private final Board board;
    private final String folder;

    @SuppressWarnings("ThreadLocalUsage") // A simulation has several nodes in one thread.
    private final ThreadLocal<@Nullable Term> bound = new ThreadLocal<>();

    private volatile @Nullable Term current;
    /** The same or, while the node joins, the next. */
    private volatile @Nullable Term latest;

    private volatile String whyNoTerm = "This node has not joined its cluster yet. Try again.";
    private volatile boolean reachable = true;

    Session(Board board, RandomId repository) {
        this.board = board;
        this.folder = "coffer/" + repository + "/";
    }

    /** The term in which this thread's work began, or else the present one. */
    Term term() {
        Term term = ownTerm().orElseThrow(() -> new OutOfClusterException(whyNoTerm));
        term.requireLasting();
        return term;
    }

    /** As {@link #term}, but it may have ended. */
    Optional<Term> ownTerm() {
        return Optional.ofNullable(bound.get()).or(() -> Optional.ofNullable(current));
    }

    Optional<Term> lastingTerm() {
        return Optional.ofNullable(current).filter(term -> term.whyEnded().isEmpty());
    }

    Optional<String> whyOut() {
        Term term = current;
        return term == null ? Optional.of(whyNoTerm) : term.whyEnded();
    }

    void prepare(Term term) {
        latest = term;
    }

    void enter(Term term) {
        term.requireLasting();
        current = term;
    }

    void stayOut(String why) {
        whyNoTerm = why;
        Term term = latest;
        current = null;
        latest = null;
        if (term != null) {
            term.end(why);
            term.lease.revoke();
        }
    }

    /** Ends the term that the node has, or is about to have. */
    OutOfClusterException end(String why) {
        return end(latest, why);
    }

    /** False after a call that has failed, until one succeeds. Never while a term lasts: its work needs answers. */
    boolean isReachable() {
        Term term = latest;
        return reachable || (term != null && term.whyEnded().isEmpty());
    }

    <T> T within(Term term, Supplier<T> work) {
        Term outer = bound.get();
        bound.set(term);
        try {
            return work.get();
        } finally {
            bound.set(outer);
        }
    }

    Reply run(Term term, List<Condition> conditions, Step... steps) {
        term.requireLasting();
        Reply reply;
        try {
            reply = runUnfenced(
                    Stream.concat(conditions.stream(), Stream.of(Condition.present(term.key())))
                            .toList(),
                    steps);
        } catch (OutOfClusterException e) {
            throw term.end(e.getMessage());
        }
        if (!reply.done() && reply.value(term.key()).isEmpty()) {
            throw term.end(LEASE_LOST);
        }
        return reply;
    }

    Reply run(Term term, Step... steps) {
        return run(term, List.of(), steps);
    }

    /** For keys that go with the lease anyway. It does not fail. */
    void remove(Term term, Board.Range keys) {
        try {
            run(term, new Board.Delete(keys));
        } catch (OutOfClusterException leaseEnds) {
            // The term has ended, and says why.
        }
    }

    /** For reading, and for the step that makes a node a member. */
    Reply runUnfenced(List<Condition> conditions, Step... steps) {
        Term before = latest;
        try {
            Reply reply = board.run(folder, conditions, List.of(steps));
            reachable = true;
            return reply;
        } catch (OutOfClusterException e) {
            reachable = false;
            throw end(before, e.getMessage());
        }
    }

    void watch(String key, Runnable listener) {
        board.watch(folder, key, listener);
    }

    private static OutOfClusterException end(@Nullable Term term, String why) {
        return term == null ? new OutOfClusterException(why) : term.end(why);
    }
}
