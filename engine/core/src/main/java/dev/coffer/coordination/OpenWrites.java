package dev.coffer.coordination;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.coordination.Board.Range;
import dev.coffer.encoding.Json;
import dev.coffer.store.ObjectName;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/**
 * The records that nodes have begun to store, and have not announced. A node may die in between, or be frozen, and leave
 * an object of which only a listing tells. No node may act on such an object before all know it.
 */
final class OpenWrites {
    /** A record's sequence number is this key's value and etcd's revision together. */
    static final String BASE = "base";

    private static final String OPEN = "open/";
    /** So that nothing that was under way before the cluster's founding can supersede one of its records. */
    private static final long SEQUENCE_GAP = 100_000;
    /** An object that is not in the store by then is taken never to come. */
    private static final Duration LONGEST_WRITE = Duration.ofHours(1);

    /** Its own sequence number is higher than {@code after}. */
    private record Write(ObjectName object, long after, Instant began) {}

    private final Session session;
    private final Journal journal;
    private final InstantSource clock;
    private final AtomicLong lastSequence = new AtomicLong();

    OpenWrites(Session session, Journal journal, InstantSource clock) {
        this.session = session;
        this.journal = journal;
        this.clock = clock;
    }

    /** Makes the next sequence number higher than one that is in the store. One node at a time calls this. */
    void countBeyond(long highest) {
        Term term = session.term();
        Board.Reply reply = session.run(term, new Board.Read(Range.of(BASE)));
        if (reply.value(BASE).isEmpty() || sequenceIn(reply) < highest) {
            session.run(term, new Board.Put(BASE, Long.toString(highest + SEQUENCE_GAP - reply.revision()), null));
        }
        lastSequence.accumulateAndGet(highest, Math::max);
    }

    long begin(ObjectName object) {
        String write = new String(Json.encode(new Write(object, lastSequence.get(), clock.instant())), UTF_8);
        long sequence = sequenceIn(session.run(
                session.term(), new Board.Put(OPEN + object.id(), write, null), new Board.Read(Range.of(BASE))));
        lastSequence.accumulateAndGet(sequence, Math::max);
        return sequence;
    }

    void end(Change.ObjectStored stored) {
        journal.append(
                List.of(stored), new Board.Delete(Range.of(OPEN + stored.name().id())));
    }

    /** See {@link Coordinator#settleRecords}. */
    long settle(long listedAfter, Predicate<ObjectName> isKnown) {
        Term term = session.term();
        long settled = listedAfter;
        for (String text :
                session.run(term, new Board.Read(Range.under(OPEN))).values().values()) {
            Write write = Json.decode(text.getBytes(UTF_8), Write.class);
            if (isKnown.test(write.object())) {
                end(new Change.ObjectStored(write.object(), 0));
            } else if (write.began().plus(LONGEST_WRITE).isBefore(clock.instant())) {
                session.run(
                        term, new Board.Delete(Range.of(OPEN + write.object().id())));
            } else {
                settled = Math.min(settled, write.after());
            }
        }
        return settled;
    }

    private long sequenceIn(Board.Reply reply) {
        return reply.revision()
                + Long.parseLong(
                        reply.value(BASE).orElseThrow(() -> session.end("The cluster was founded anew. Try again.")));
    }
}
