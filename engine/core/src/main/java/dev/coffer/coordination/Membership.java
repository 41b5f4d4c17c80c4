package dev.coffer.coordination;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.coffer.concurrent.Mutex;
import dev.coffer.coordination.Board.Condition;
import dev.coffer.coordination.Member.State;
import dev.coffer.encoding.Json;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.CofferException;
import dev.coffer.error.OutOfClusterException;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a node in its cluster: it joins, stands for leader, joins again after losing its lease, and leaves. */
public final class Membership {
    private static final Logger LOG = LoggerFactory.getLogger(Membership.class);
    private static final String STOPPING = "This node is stopping.";
    private static final String DOOR = "joining or leaving";

    private final Cluster cluster;
    private final Session session;
    private final Sharing.Node node;
    private final RandomId slot;
    private final InstantSource clock;
    private final RandomGenerator random;
    private final Mutex tending = new Mutex();
    private volatile @Nullable Member self;
    private volatile Roster roster = Roster.EMPTY;
    private volatile boolean draining;
    private volatile boolean left;
    private String lastWarning = "";

    Membership(Cluster cluster, Sharing.Node node, RandomId slot, InstantSource clock, RandomGenerator random) {
        this.cluster = cluster;
        this.session = cluster.session;
        this.node = node;
        this.slot = slot;
        this.clock = clock;
        this.random = random;
    }

    /** Empty while the node is out. */
    public Optional<Member> self() {
        return Optional.ofNullable(self)
                .filter(member -> session.lastingTerm()
                        .filter(term -> term.id.equals(member.id()))
                        .isPresent());
    }

    /** As of the last {@link #tend}. Nobody, while the node is out. */
    public Roster roster() {
        return self().isPresent() ? roster : Roster.EMPTY;
    }

    /** Asks etcd. */
    public Roster rosterNow() {
        return Roster.read(session, session.term());
    }

    /** It may be wrong for a moment, so nothing that must happen once rests on this alone. */
    public boolean isLeader() {
        return self().filter(member -> member.id().equals(roster.leaderId())).isPresent();
    }

    /** To be called about once a second. It tells of its failures in the log, and in the coordinator's refusal. */
    public void tend() {
        tending.run(() -> {
            try {
                if (!left) {
                    keepUp(session.lastingTerm().orElseGet(this::join));
                    lastWarning = "";
                }
            } catch (CofferException e) {
                warn(e.getMessage());
            }
        });
    }

    /** Hands the lead on, and has the others give this node no more work. */
    public void drain() {
        draining = true;
        tend();
    }

    void leave() {
        left = true;
        try {
            session.lastingTerm()
                    .ifPresent(term -> cluster.locks.holding(DOOR, () -> {}, () -> {
                        if (Roster.read(session, term).members().size() == 1) {
                            cluster.founding.release();
                        }
                        // Before the lock is free, so that of two nodes that stop together one is the last.
                        return session.run(term, new Board.Delete(Board.Range.of(term.key())));
                    }));
        } catch (CofferException e) {
            LOG.warn("This node has not signed off. {}", e.getMessage());
        }
        session.stayOut(STOPPING);
    }

    private Term join() {
        String why = session.whyOut().orElseThrow();
        if (self != null && lastWarning.isEmpty()) {
            warn(why);
        }
        session.stayOut(why);
        Term term = null;
        try {
            term = new Term(RandomId.draw(random), node);
            session.prepare(term);
            Member joining = new Member(term.id, node.name(), node.url(), clock.instant(), State.JOINING, false, slot);
            session.runUnfenced(List.of(), entry(term, joining));
            session.within(term, this::catchUp);
            if (left) {
                throw new OutOfClusterException(STOPPING);
            }
            self = joining;
            session.enter(term);
            LOG.info("This node has joined the cluster as {}.", node.name());
            return term;
        } catch (RuntimeException e) {
            session.stayOut(e instanceof CofferException known ? known.getMessage() : e.toString());
            if (term != null && session.isReachable()) {
                term.pinLease.revoke();
            }
            throw e;
        }
    }

    /** The store is listed once the claim stands, when no earlier writer can acknowledge anything more. */
    private boolean catchUp() {
        cluster.locks.holding(DOOR, () -> {}, cluster.founding::join);
        cluster.journal.catchUp();
        Follower follower = cluster.follower.get();
        cluster.runExclusively(DOOR, () -> cluster.writes.countBeyond(follower.highestSequence()));
        follower.settle();
        cluster.journal.requireFollowing();
        return true;
    }

    private void keepUp(Term term) {
        Follower follower = cluster.follower.get();
        Roster seen = Roster.read(session, term);
        if (!follower.isConfirmed() && seen.members().stream().anyMatch(Member::confirmed)) {
            follower.confirm();
        }
        Member now = requireNonNull(self).with(draining ? State.DRAINING : State.ACTIVE, follower.isConfirmed());
        boolean changes = !now.equals(self);
        if (changes) {
            session.run(term, entry(term, now));
            self = now;
        }
        if (draining && term.id.equals(seen.leaderId())) {
            Board.Delete resign = new Board.Delete(Board.Range.of(Roster.LEADER));
            changes |= session.run(term, List.of(Condition.equal(Roster.LEADER, term.id.toString())), resign)
                    .done();
        } else if (!draining && seen.leaderId() == null) {
            Board.Put lead = new Board.Put(Roster.LEADER, term.id.toString(), term.lease);
            changes |= session.run(term, List.of(Condition.absent(Roster.LEADER)), lead)
                    .done();
        }
        roster = changes ? Roster.read(session, term) : seen;
        cluster.journal.sendMentions();
    }

    private void warn(String why) {
        if (!why.equals(lastWarning)) {
            LOG.warn("{}", why);
        }
        lastWarning = why;
    }

    private static Board.Put entry(Term term, Member member) {
        return new Board.Put(term.key(), new String(Json.encode(member), UTF_8), term.lease);
    }
}
