package dev.coffer.coordination;

import dev.coffer.coordination.Board.Condition;
import dev.coffer.coordination.Board.Put;
import dev.coffer.coordination.Board.Range;
import dev.coffer.encoding.RandomId;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;

/**
 * Pins in etcd. A backup that pins a pack during a reclaim also marks it as used, since the reclaim must spare it even
 * after that backup, or its node, has ended.
 */
final class ClusterPins implements SharedPins {
    private static final String PINS = "pins/";
    private static final String RECLAIM = "reclaim/";
    private static final String RUNNING = RECLAIM + "running";
    private static final String USED = RECLAIM + "used/";
    private static final String CONDEMNED = RECLAIM + "condemned/";
    private static final String SHUNNED = "shunned/";

    private final Session session;
    private final Journal journal;
    private final RandomGenerator random;
    private volatile Set<RandomId> pinnedAtTheStart = Set.of();

    ClusterPins(Session session, Journal journal, RandomGenerator random) {
        this.session = session;
        this.journal = journal;
        this.random = random;
    }

    @Override
    public Holder newHolder() {
        Term term = session.term();
        String own = PINS + RandomId.draw(random) + "/";
        AtomicInteger users = new AtomicInteger(1);
        return new Holder() {
            @Override
            public boolean pin(RandomId pack) {
                boolean pinned = tryToPin(term, new Put(own + pack, "", term.pinLease), pack);
                // After a reclaim has ended, only its record tells what it has condemned.
                journal.follow();
                term.requireLasting();
                return pinned;
            }

            @Override
            public void confirm() {
                session.run(term, new Board.Read(Range.of(term.key())));
            }

            @Override
            public void retain() {
                users.incrementAndGet();
            }

            @Override
            public void release() {
                if (users.decrementAndGet() == 0) {
                    session.remove(term, Range.under(own));
                }
            }
        };
    }

    @Override
    public void shunning(Set<RandomId> packs, Runnable work) {
        Term term = session.term();
        try {
            packs.forEach(pack -> session.run(term, new Put(SHUNNED + pack, "", term.lease)));
            work.run();
        } finally {
            packs.forEach(pack -> session.remove(term, Range.of(SHUNNED + pack)));
        }
    }

    @Override
    public void beginReclaim() {
        Term term = session.term();
        session.run(term, new Board.Delete(Range.under(RECLAIM)));
        pinnedAtTheStart =
                session
                        .run(term, new Put(RUNNING, "", term.lease), new Board.Read(Range.under(PINS)))
                        .values()
                        .keySet()
                        .stream()
                        .map(key -> RandomId.of(key.substring(key.lastIndexOf('/') + 1)))
                        .collect(Collectors.toSet());
    }

    @Override
    public boolean isSpared(RandomId pack) {
        return pinnedAtTheStart.contains(pack)
                || session.run(session.term(), new Board.Read(Range.of(USED + pack)))
                        .value(USED + pack)
                        .isPresent();
    }

    @Override
    public boolean condemn(RandomId pack) {
        Term term = session.term();
        return !pinnedAtTheStart.contains(pack)
                && session.run(term, List.of(Condition.absent(USED + pack)), new Put(CONDEMNED + pack, "", term.lease))
                        .done();
    }

    @Override
    public void endReclaim() {
        pinnedAtTheStart = Set.of();
        session.ownTerm().ifPresent(term -> session.remove(term, Range.under(RECLAIM)));
    }

    private boolean tryToPin(Term term, Put pin, RandomId pack) {
        Condition notCondemned = Condition.absent(CONDEMNED + pack);
        Condition notShunned = Condition.absent(SHUNNED + pack);
        return session.run(term, List.of(notCondemned, notShunned, Condition.absent(RUNNING)), pin)
                        .done()
                || session.run(term, List.of(notCondemned, notShunned), pin, new Put(USED + pack, "", null))
                        .done();
    }
}
