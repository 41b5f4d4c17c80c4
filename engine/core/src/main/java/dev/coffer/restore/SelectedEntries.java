package dev.coffer.restore;

import dev.coffer.scratch.Lookahead;
import dev.coffer.tree.Entry;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Located;
import dev.coffer.tree.Metadata;
import dev.coffer.tree.Selection;
import dev.coffer.tree.Totals;
import dev.coffer.tree.Tree;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A selection, folder by folder, so that a restore can pass over one that is skipped or damaged. */
final class SelectedEntries {
    private final Reading reading;
    private final RestoreReport report;
    private final Tree tree;
    private final Selection selection;
    private final UnaryOperator<Metadata> owners;

    /** A selected path that does not exist is a {@link NotFoundException}. */
    SelectedEntries(
            Reading reading, Tree tree, Selection selection, UnaryOperator<Metadata> owners, RestoreReport report) {
        this.owners = owners;
        this.reading = reading;
        this.report = report;
        this.tree = tree;
        this.selection = reading.reachable(tree, selection, report::lostWhole);
        this.selection.paths().forEach(tree::get);
    }

    Located top() {
        return new Located(EntryPath.ROOT, withOwners(tree.root()));
    }

    /** False for a folder that only leads to what is selected. */
    boolean isSelected(EntryPath path) {
        return selection.paths().stream().anyMatch(path::startsWith);
    }

    /** Reads nothing before the first entry is asked for. */
    Iterator<Entry> entriesOf(Located folder) {
        Supplier<Iterator<Entry>> start = isSelected(folder.path())
                ? () -> reading.entries(folder, report::lostEntries)
                : () -> selection.namesUnder(folder.path()).stream()
                        .map(name -> tree.get(folder.path().child(name)).entry())
                        .iterator();
        return new Lookahead<>() {
            private @Nullable Iterator<Entry> entries;

            @Override
            protected @Nullable Entry find() {
                if (entries == null) {
                    entries = start.get();
                }
                return entries.hasNext() ? withOwners(entries.next()) : null;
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

    private Entry withOwners(Entry entry) {
        return new Entry(entry.name(), owners.apply(entry.metadata()), entry.body());
    }
}
