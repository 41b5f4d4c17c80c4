package dev.coffer.coordination;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.concurrent.Mutex;
import dev.coffer.coordination.Board.Condition;
import dev.coffer.coordination.Board.Range;
import dev.coffer.coordination.Board.Read;
import dev.coffer.coordination.Board.Reply;
import dev.coffer.encoding.Json;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.CofferException;
import dev.coffer.error.LimitException;
import dev.coffer.error.UnavailableException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The latest changes of all nodes, in numbered entries. It only spares them from listing the store: a node that has missed
 * an entry does that instead. Safe for many threads.
 */
final class Journal {
    static final String HEAD = "head";

    private static final String ENTRIES = "journal/";
    private static final int KEPT_ENTRIES = 20_000;
    private static final int ENTRIES_AT_ONCE = 256;
    private static final int MENTIONS_IN_AN_ENTRY = 100;
    private static final int MAX_WAITING = 10_000;

    private record Entry(RandomId term, List<Change> changes) {}

    /** All entries up to a number are taken in. Each founding of the cluster begins a new journal. */
    private record Position(String founding, long number) {}

    private final Session session;
    private final Supplier<Follower> follower;
    private final Mutex appending = new Mutex();
    private final Mutex following = new Mutex();
    private final BlockingQueue<Change> mentions = new LinkedBlockingQueue<>(MAX_WAITING);
    private final BlockingQueue<Change.Note> notes = new LinkedBlockingQueue<>(MAX_WAITING);
    private volatile @Nullable Position position;
    private long lastHead;

    Journal(Session session, Supplier<Follower> follower) {
        this.session = session;
        this.follower = follower;
    }

    static List<Board.Step> beginning() {
        return List.of(new Board.Delete(Range.under(ENTRIES)), new Board.Put(HEAD, "0", null));
    }

    /** The mentions that wait go along, and the other steps are taken with it. */
    void append(List<Change> changes, Board.Step... others) {
        Term term = session.term();
        appending.run(() -> {
            List<Change> all = new ArrayList<>(changes);
            mentions.drainTo(all, MENTIONS_IN_AN_ENTRY);
            String entry = new String(Json.encode(new Entry(term.id, all)), UTF_8);
            while (!tryToAppend(term, entry, others)) {
                term.requireLasting();
            }
        });
    }

    void mention(Change change) {
        var unused = mentions.offer(change);
    }

    void sendMentions() {
        while (!mentions.isEmpty()) {
            append(List.of());
        }
    }

    /** Those of other nodes, since the last call. */
    List<Change.Note> takeNotes() {
        List<Change.Note> taken = new ArrayList<>();
        notes.drainTo(taken);
        return taken;
    }

    /** Lists the store, which has what a term's last writes may have left untold, and follows from there. */
    void catchUp() {
        following.run(() -> {
            Position from = position;
            if (from != null && !continues(from, readAfter(from.number()))) {
                position = null;
            }
        });
        follow();
        if (position == null) {
            Position before = headIn(read());
            boolean whole = follower.get().listStore(true);
            following.run(() -> position = before);
            follow();
            // What seemed lost may have been replaced during the listing.
            if (whole) {
                return;
            }
        }
        var unused = follower.get().listStore(false);
    }

    void follow() {
        if (position != null && session.isReachable() && !headIn(read()).equals(position)) {
            following.run(() -> {
                Position from = position;
                if (from != null) {
                    position = applyAfter(from);
                }
            });
        }
    }

    /** A node that does not follow must not write: it would do so on the strength of what is long out of date. */
    void requireFollowing() {
        following.run(() -> {
            if (position == null) {
                throw session.end("This node could not follow the others while it joined. Try again.");
            }
        });
    }

    private boolean tryToAppend(Term term, String entry, Board.Step... others) {
        long next = lastHead + 1;
        List<Board.Step> steps = new ArrayList<>(List.of(others));
        steps.add(new Board.Put(HEAD, Long.toString(next), null));
        steps.add(new Board.Put(keyOf(next), entry, null));
        steps.add(new Board.Delete(Range.of(keyOf(next - KEPT_ENTRIES))));
        Reply reply = session.run(
                term, List.of(Condition.equal(HEAD, Long.toString(lastHead))), steps.toArray(Board.Step[]::new));
        lastHead = reply.done()
                ? next
                : Long.parseLong(reply.value(HEAD).orElseThrow(() -> term.end("etcd has lost the cluster's journal.")));
        return reply.done();
    }

    /** Null, and the term ends, if the journal cannot bring this node level. */
    private @Nullable Position applyAfter(Position from) {
        long number = from.number();
        boolean level;
        do {
            Reply reply = readAfter(number);
            Position head = headIn(reply);
            Collection<String> entries = reply.under(ENTRIES).values();
            if (!continues(new Position(from.founding(), number), reply)) {
                return giveUp("It has missed changes of the others.");
            }
            number += entries.size();
            try {
                level = apply(entries) && number == head.number();
            } catch (UnavailableException e) {
                throw e;
            } catch (CofferException e) {
                return giveUp(e.getMessage());
            }
        } while (!level);
        follower.get().noteLevel();
        return new Position(from.founding(), number);
    }

    private boolean apply(Collection<String> entries) {
        Optional<RandomId> own = session.lastingTerm().map(term -> term.id);
        List<Change> changes = entries.stream()
                .map(text -> Json.decode(text.getBytes(UTF_8), Entry.class))
                .filter(entry -> !own.equals(Optional.of(entry.term())))
                .flatMap(entry -> entry.changes().stream())
                .toList();
        boolean whole = changes.isEmpty() || follower.get().apply(changes);
        for (Change change : changes) {
            if (change instanceof Change.Note note && !notes.offer(note)) {
                throw new LimitException("It has fallen behind the others.");
            }
        }
        return whole;
    }

    private @Nullable Position giveUp(String why) {
        var unused = session.end("This node must list the store before it takes writes again. " + why);
        return null;
    }

    private static boolean continues(Position from, Reply after) {
        Position head = headIn(after);
        return head.founding().equals(from.founding())
                && after.under(ENTRIES).size() == Math.min(head.number() - from.number(), ENTRIES_AT_ONCE);
    }

    private Reply readAfter(long number) {
        return read(new Range(keyOf(number + 1), keyOf(number + 1 + ENTRIES_AT_ONCE)));
    }

    private Reply read(Range... more) {
        return session.runUnfenced(
                List.of(),
                Stream.concat(Stream.of(Range.of(HEAD), Range.of(Founding.CLAIM)), Stream.of(more))
                        .map(Read::new)
                        .toArray(Board.Step[]::new));
    }

    private static Position headIn(Reply reply) {
        return new Position(
                reply.value(Founding.CLAIM).orElse(""),
                reply.value(HEAD).map(Long::parseLong).orElse(0L));
    }

    private static String keyOf(long number) {
        return ENTRIES + HexFormat.of().toHexDigits(number);
    }
}
