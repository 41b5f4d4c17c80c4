package dev.coffer.restore;

import dev.coffer.scratch.Lookahead;
import dev.coffer.tree.Entry;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Located;
import dev.coffer.tree.Selection;
import dev.coffer.tree.Totals;
import dev.coffer.tree.Tree;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A selection, folder by folder, so that a restore can pass over one that is skipped or damaged. */
final class SelectedEntries {
    private final Reading reading;
    private final RestoreReport report;
    private final Tree tree;
    private final Selection selection;

    /** A selected path that does not exist is a {@link NotFoundException}. */
    SelectedEntries(Reading reading, Tree tree, Selection selection, RestoreReport report) {
        this.reading = reading;
        this.report = report;
        this.tree = tree;
        this.selection = reading.reachable(tree, selection, report::lostWhole);
        this.selection.paths().forEach(tree::get);
    }

    Located top() {
        return tree.get(EntryPath.ROOT);
    }

    /** False for a folder that only leads to what is selected. */
    boolean isSelected(EntryPath path) {
        return selection.paths().stream().anyMatch(path::startsWith);
    }

    /** Reads nothing before the first entry is asked for. */
    Iterator<Entry> entriesOf(Located folder) {
        Supplier<Iterator<Entry>> start = isSelected(folder.path())
                ? () -> reading.entries(folder, report::lostEntries)
                : () -> pathsUnder(folder.path()).stream()
                        .map(path -> path.prefix(folder.path().names().size() + 1))
                        .distinct()
                        .map(path -> tree.get(path).entry())
                        .iterator();
        return new Lookahead<>() {
            private @Nullable Iterator<Entry> entries;

            @Override
            protected @Nullable Entry find() {
                if (entries == null) {
                    entries = start.get();
                }
                return entries.hasNext() ? entries.next() : null;
            }
        };
    }

    Totals totalsOf(Located located) {
        return isSelected(located.path())
                ? Totals.of(located.entry())
                : tree.totals(new Selection(pathsUnder(located.path())));
    }

    private List<EntryPath> pathsUnder(EntryPath folder) {
        return selection.paths().stream()
                .filter(path -> path.startsWith(folder))
                .toList();
    }
}
