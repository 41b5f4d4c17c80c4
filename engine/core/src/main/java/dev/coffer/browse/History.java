package dev.coffer.browse;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.encoding.RandomId;
import dev.coffer.records.Listing;
import dev.coffer.records.Stored;
import dev.coffer.repository.ChunkReader;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.snapshot.Snapshots;
import dev.coffer.tree.Body;
import dev.coffer.tree.Change;
import dev.coffer.tree.Entry;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Glob;
import dev.coffer.tree.Located;
import dev.coffer.tree.Tree;
import dev.coffer.tree.TreeDiff;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Looks through a job's snapshots, newest first. Each is compared with the one after it, so a version comes once however
 * many snapshots have it, and the work follows what changed. A page may be short, or empty, and still have a next.
 */
public final class History {

    private final ChunkReader reader;
    private final Snapshots snapshots;
    private final RandomId job;

    public History(ChunkReader reader, Snapshots snapshots, RandomId job) {
        this.reader = reader;
        this.snapshots = snapshots;
        this.job = job;
    }

    /** The versions of every entry that one of the patterns matches. */
    public Listing<Found> search(List<Glob> patterns, @Nullable String cursor, int limit) {
        FoundPage page = new FoundPage(limit);
        return page.endWith(searchInto(page, patterns, cursor));
    }

    /** Returns the cursor to go on with, or null at the job's end. */
    @Nullable
    String searchInto(FoundPage page, List<Glob> patterns, @Nullable String cursor) {
        return scan(
                EntryPath.ROOT,
                true,
                located -> !located.path().equals(EntryPath.ROOT)
                        && patterns.stream()
                                .anyMatch(pattern -> pattern.matches(
                                        located.path(), located.entry().body() instanceof Body.Directory)),
                cursor,
                page);
    }

    public Listing<Found> versions(EntryPath path, @Nullable String cursor, int limit) {
        FoundPage page = new FoundPage(limit);
        return page.endWith(scan(path, false, located -> true, cursor, page));
    }

    /**
     * Where a scan goes on.
     *
     * @param done the last snapshot that was gone through wholly
     * @param after the last path that was seen in the one before it
     */
    private record Position(
            @Nullable RandomId done, @Nullable EntryPath after) {
        static Position parse(@Nullable String cursor) {
            String[] parts = requireNonNullElse(cursor, ".").split("\\.", -1);
            if (parts.length != 2) {
                throw Listing.badCursor();
            }
            return new Position(
                    parts[0].isEmpty() ? null : RandomId.parse(parts[0]).orElseThrow(Listing::badCursor),
                    parts[1].isEmpty() ? null : PathCursor.parse(parts[1]));
        }

        @Override
        public String toString() {
            return (done == null ? "" : done.toString()) + "." + (after == null ? "" : PathCursor.of(after));
        }
    }

    private @Nullable String scan(
            EntryPath top, boolean recursive, Predicate<Located> wanted, @Nullable String cursor, FoundPage page) {
        Position position = Position.parse(cursor);
        Optional<Stored<Snapshot>> latest = snapshots.latest(job);
        while (page.spendOnSnapshot()) {
            Stored<Snapshot> snapshot =
                    (position.done() == null ? latest : snapshots.before(job, position.done())).orElse(null);
            if (snapshot == null) {
                return null;
            }
            boolean isLatest = latest.map(Stored::id).equals(Optional.of(snapshot.id()));
            Change start = new Change(top, entryIn(position.done(), top), entryIn(snapshot.id(), top));
            for (TreeDiff changes = new TreeDiff(
                            reader, start, position.after(), change -> recursive && change.after() != null);
                    changes.hasNext(); ) {
                Change change = changes.next();
                Optional<Located> match = Optional.ofNullable(change.after())
                        .filter(entry -> change.isOfContent())
                        .map(entry -> new Located(change.path(), entry))
                        .filter(wanted);
                if ((match.isPresent() && page.isFull()) || !page.spendOnEntry()) {
                    return position.toString();
                }
                match.ifPresent(located -> page.add(new Found(snapshot, isLatest, located)));
                position = new Position(position.done(), change.path());
            }
            position = new Position(snapshot.id(), null);
        }
        return position.toString();
    }

    private @Nullable Entry entryIn(@Nullable RandomId snapshot, EntryPath path) {
        return Optional.ofNullable(snapshot)
                .flatMap(id -> snapshots.find(job, id))
                .flatMap(stored -> new Tree(reader, stored.value().root()).find(path))
                .orElse(null);
    }
}
