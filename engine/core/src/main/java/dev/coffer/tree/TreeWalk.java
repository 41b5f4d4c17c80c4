package dev.coffer.tree;

import dev.coffer.chunk.ChunkSource;
import dev.coffer.scratch.Lookahead;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Goes through a selection in the order of its paths: each directory, then all that is in it. The top directory and the
 * others that lead to a selected path come too, once each.
 */
public final class TreeWalk extends Lookahead<Located> {
    private record Level(EntryPath path, Iterator<Entry> entries) {}

    private final Function<Located, Iterator<Entry>> entriesOf;
    private final Set<EntryPath> selected;
    private final Iterator<Located> starts;
    private final Deque<Level> levels = new ArrayDeque<>();

    TreeWalk(ChunkSource reader, Tree tree, Selection selection) {
        this(
                tree,
                selection,
                folder ->
                        new EntryCursor(reader, (Body.Directory) folder.entry().body(), null));
    }

    /** For a caller with its own way to read a directory. */
    public TreeWalk(Tree tree, Selection selection, Function<Located, Iterator<Entry>> entriesOf) {
        this.entriesOf = entriesOf;
        this.selected = Set.copyOf(selection.paths());
        this.starts = selection.paths().stream()
                .flatMap(path -> IntStream.rangeClosed(0, path.names().size()).mapToObj(path::prefix))
                .distinct()
                .map(tree::get)
                .iterator();
    }

    @Override
    protected @Nullable Located find() {
        while (!levels.isEmpty()) {
            Level level = levels.element();
            if (level.entries().hasNext()) {
                Entry entry = level.entries().next();
                return enter(new Located(level.path().child(entry.name()), entry));
            }
            levels.pop();
        }
        if (!starts.hasNext()) {
            return null;
        }
        Located start = starts.next();
        return selected.contains(start.path()) ? enter(start) : start;
    }

    private Located enter(Located located) {
        if (located.entry().body() instanceof Body.Directory) {
            levels.push(new Level(located.path(), entriesOf.apply(located)));
        }
        return located;
    }
}
