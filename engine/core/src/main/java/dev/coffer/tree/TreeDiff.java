package dev.coffer.tree;

import dev.coffer.chunk.ChunkSource;
import dev.coffer.scratch.Lookahead;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The changes under one path of two trees, in the order of their paths. Pages that both have are never read. */
public final class TreeDiff extends Lookahead<Change> {
    private record Level(EntryPath path, EntryCursor before, EntryCursor after) {}

    private final ChunkSource reader;
    private final @Nullable EntryPath resumeAfter;
    private final Predicate<Change> descend;
    private final Deque<Level> levels = new ArrayDeque<>();
    private @Nullable Change start;

    /**
     * Compares the two entries of {@code start}, and all under them.
     *
     * @param resumeAfter only later paths come
     * @param descend whether to look into a directory
     */
    public TreeDiff(ChunkSource reader, Change start, @Nullable EntryPath resumeAfter, Predicate<Change> descend) {
        this.reader = reader;
        this.start = start;
        this.resumeAfter = resumeAfter;
        this.descend = descend;
    }

    @Override
    protected @Nullable Change find() {
        for (Change pair = nextPair(); pair != null; pair = nextPair()) {
            if (!Objects.equals(pair.before(), pair.after())) {
                enter(pair);
                if (pair.isReal() && (resumeAfter == null || pair.path().compareTo(resumeAfter) > 0)) {
                    return pair;
                }
            }
        }
        return null;
    }

    private @Nullable Change nextPair() {
        Change first = start;
        start = null;
        while (first == null && !levels.isEmpty()) {
            first = nextPair(levels.element());
            if (first == null) {
                levels.pop();
            }
        }
        return first;
    }

    private static @Nullable Change nextPair(Level level) {
        EntryCursor.skipSharedPages(level.before(), level.after());
        Entry before = level.before().peek();
        Entry after = level.after().peek();
        Entry first = before == null || (after != null && after.name().compareTo(before.name()) < 0) ? after : before;
        return first == null
                ? null
                : new Change(
                        level.path().child(first.name()),
                        take(level.before(), first.name()),
                        take(level.after(), first.name()));
    }

    private static @Nullable Entry take(EntryCursor cursor, EntryName name) {
        Entry next = cursor.peek();
        return next != null && next.name().equals(name) ? cursor.next() : null;
    }

    private void enter(Change pair) {
        Body.Directory before = directoryOf(pair.before());
        Body.Directory after = directoryOf(pair.after());
        if (!before.equals(after) && descend.test(pair)) {
            int depth = pair.path().names().size();
            EntryName from =
                    resumeAfter != null && resumeAfter.names().size() > depth && resumeAfter.startsWith(pair.path())
                            ? resumeAfter.names().get(depth)
                            : null;
            levels.push(new Level(
                    pair.path(), new EntryCursor(reader, before, from), new EntryCursor(reader, after, from)));
        }
    }

    private static Body.Directory directoryOf(@Nullable Entry entry) {
        return entry != null && entry.body() instanceof Body.Directory directory ? directory : Body.Directory.EMPTY;
    }
}
