package dev.coffer.restore;

import static java.util.Objects.requireNonNull;

import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkRef;
import dev.coffer.chunk.ContentSource;
import dev.coffer.chunk.ReadAhead;
import dev.coffer.error.DamagedException;
import dev.coffer.scratch.Lookahead;
import dev.coffer.tree.Body;
import dev.coffer.tree.Branch;
import dev.coffer.tree.Entry;
import dev.coffer.tree.EntryCursor;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Located;
import dev.coffer.tree.Page;
import dev.coffer.tree.Piece;
import dev.coffer.tree.PieceCursor;
import dev.coffer.tree.Selection;
import dev.coffer.tree.Span;
import dev.coffer.tree.Tree;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How a restore reads a snapshot: failing at the first damage, or salvaging, which goes on past it.
 *
 * <p>In a salvage, a piece that {@linkplain PieceBytes#isLost comes without its bytes} is lost.
 */
record Reading(ContentSource reader, boolean salvage) {
    /** Takes the news that entries of a folder cannot be read. */
    interface LostEntries {
        /** The names are from {@code first} up to but not including {@code end}. Null leaves that side open. */
        void add(EntryPath folder, @Nullable EntryName first, @Nullable EntryName end);
    }

    /** A page of a folder, and the names that it is for. */
    private record Names(
            ChunkId page,
            int depth,
            @Nullable EntryName first,
            @Nullable EntryName end) {}

    /** A salvage drops the selected paths that cannot be looked up, unless that leaves none. */
    Selection reachable(Tree tree, Selection selection, Consumer<EntryPath> lost) {
        if (!salvage) {
            return selection;
        }
        Map<Boolean, List<EntryPath>> found = selection.paths().stream()
                .collect(Collectors.partitioningBy(
                        path -> reader.unlessLost(() -> tree.get(path)).isPresent()));
        List<EntryPath> left = requireNonNull(found.get(true));
        if (left.isEmpty()) {
            throw new DamagedException(
                    "There is nothing to salvage: the folders that lead to what was asked for are lost.");
        }
        requireNonNull(found.get(false)).forEach(lost);
        return new Selection(left);
    }

    Iterator<Entry> entries(Located folder, LostEntries lost) {
        Body.Directory directory = (Body.Directory) folder.entry().body();
        if (!salvage || directory.page() == null) {
            return new EntryCursor(reader, directory, null);
        }
        Deque<Names> pages = new ArrayDeque<>(List.of(new Names(directory.page(), 0, null, null)));
        return new Lookahead<>() {
            private Iterator<Entry> leaf = Collections.emptyIterator();

            @Override
            protected @Nullable Entry find() {
                while (!leaf.hasNext() && !pages.isEmpty()) {
                    Names names = pages.pop();
                    reader.unlessLost(() -> Page.read(reader, names.page(), names.depth()))
                            .ifPresentOrElse(
                                    page -> enter(page, names),
                                    () -> lost.add(folder.path(), names.first(), names.end()));
                }
                return leaf.hasNext() ? leaf.next() : null;
            }

            private void enter(Page page, Names names) {
                leaf = page.entries().iterator();
                EntryName end = names.end();
                for (Branch branch : page.branches().reversed()) {
                    pages.push(new Names(branch.page(), names.depth() + 1, branch.firstName(), end));
                    end = branch.firstName();
                }
            }
        };
    }

    /** All of a file, in order. In a salvage, what was under a lost page is one piece, of a chunk with no length. */
    Iterator<Piece> pieces(Span content) {
        if (!salvage || !(content instanceof Span.Paged)) {
            return new PieceCursor(reader, content, 0, content.length());
        }
        Deque<Iterator<Span>> levels = new ArrayDeque<>(List.of(List.of(content).iterator()));
        return new Lookahead<>() {
            @Override
            protected @Nullable Piece find() {
                while (!levels.isEmpty()) {
                    if (!levels.element().hasNext()) {
                        levels.pop();
                        continue;
                    }
                    Span span = levels.element().next();
                    if (!(span instanceof Span.Paged paged)) {
                        return new PieceCursor(reader, span, 0, span.length()).next();
                    }
                    Optional<Page> page = reader.unlessLost(() -> Page.read(reader, paged.page(), levels.size() - 1))
                            .filter(read -> read.spans().stream()
                                            .mapToLong(Span::length)
                                            .sum()
                                    == paged.length());
                    if (page.isEmpty()) {
                        return new Piece(new ChunkRef(paged.page(), 0), 0, paged.length());
                    }
                    levels.push(page.get().spans().stream()
                            .filter(part -> part.length() > 0)
                            .iterator());
                }
                return null;
            }
        };
    }

    <T> ReadAhead<T> ahead(Iterator<T> plan, Function<T, Optional<ChunkRef>> need) {
        return salvage
                ? reader.salvageAhead(plan, step -> need.apply(step).filter(chunk -> chunk.length() > 0))
                : reader.readAhead(plan, need);
    }
}
