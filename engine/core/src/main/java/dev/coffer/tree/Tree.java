package dev.coffer.tree;

import static java.util.Objects.requireNonNull;

import dev.coffer.chunk.ChunkId;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.DamagedException;
import dev.coffer.error.NotFoundException;
import dev.coffer.repository.ChunkReader;
import dev.coffer.repository.ChunkWriter;
import dev.coffer.scratch.Lookahead;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The entries of one snapshot, read through one reader. */
public final class Tree {
    private static final EntryName ROOT_NAME = EntryName.of("root");

    private final ChunkReader reader;
    private final ChunkId rootPage;

    public Tree(ChunkReader reader, ChunkId rootPage) {
        this.reader = reader;
        this.rootPage = rootPage;
    }

    /** Writes the page that a snapshot points to. It holds the top directory's entry, which no directory does. */
    public static ChunkId writeRoot(ChunkWriter writer, TreeWriter.Top top) {
        return requireNonNull(DirectoryWriter.of(writer, new Entry(ROOT_NAME, top.metadata(), top.directory()))
                .page());
    }

    public Entry root() {
        return EntryCursor.find(reader, new Body.Directory(rootPage, Totals.NONE), ROOT_NAME)
                .orElseThrow(() -> new DamagedException("Page " + rootPage + " is not the root of a tree."));
    }

    /** Follows no symbolic link. */
    public Optional<Entry> find(EntryPath path) {
        Optional<Entry> entry = Optional.of(root());
        for (EntryName name : path.names()) {
            entry = entry.flatMap(parent -> parent.body() instanceof Body.Directory directory
                    ? EntryCursor.find(reader, directory, name)
                    : Optional.empty());
        }
        return entry;
    }

    /** Like {@link #find}, but a path that is not there is a {@link NotFoundException}. */
    public Located get(EntryPath path) {
        return new Located(
                path,
                find(path)
                        .orElseThrow(() -> new NotFoundException(
                                "The snapshot has nothing at " + Spelling.quote(path.bytes()) + ".")));
    }

    /** All that is in a selection, without the directories that lead to it. Every path must exist. */
    public Totals totals(Selection selection) {
        return selection.paths().stream()
                .map(path -> Totals.of(get(path).entry()))
                .reduce(Totals.NONE, Totals::plus);
    }

    /** The top directory first, then the selection and the directories that lead to it, in the order of their paths. */
    public Lookahead<Located> walk(Selection selection) {
        return new TreeWalk(reader, this, selection);
    }

    /** Visits every page and data chunk of the tree, some more than once. */
    public void forEachChunk(Consumer<ChunkId> visitor) {
        forEachChunk(reader, rootPage, visitor);
    }

    /** Visits a page, and every page and data chunk under it. */
    public static void forEachChunk(ChunkReader reader, ChunkId top, Consumer<ChunkId> visitor) {
        forEachChunk(reader, top, page -> true, visitor);
    }

    /** The same, but it leaves out each page that is not to be entered, with all under it. */
    public static void forEachChunk(
            ChunkReader reader, ChunkId top, Predicate<ChunkId> enter, Consumer<ChunkId> visitor) {
        Deque<Iterator<ChunkId>> levels = new ArrayDeque<>(List.of(List.of(top).iterator()));
        while (!levels.isEmpty()) {
            if (levels.element().hasNext()) {
                ChunkId id = levels.element().next();
                if (enter.test(id)) {
                    visitor.accept(id);
                    levels.push(pagesUnder(Page.read(reader, id, 0), visitor).iterator());
                }
            } else {
                levels.pop();
            }
        }
    }

    private static List<ChunkId> pagesUnder(Page page, Consumer<ChunkId> dataVisitor) {
        List<ChunkId> pages =
                new ArrayList<>(page.branches().stream().map(Branch::page).toList());
        List<Span> spans = new ArrayList<>(page.spans());
        for (Entry entry : page.entries()) {
            if (entry.body() instanceof Body.RegularFile file) {
                spans.add(file.content());
            } else if (entry.body() instanceof Body.Directory directory && directory.page() != null) {
                pages.add(directory.page());
            }
        }
        for (Span span : spans) {
            if (span instanceof Span.Data data) {
                dataVisitor.accept(data.id());
            } else if (span instanceof Span.Paged paged) {
                pages.add(paged.page());
            }
        }
        return pages;
    }
}
