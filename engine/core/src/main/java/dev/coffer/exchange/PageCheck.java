package dev.coffer.exchange;

import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkRef;
import dev.coffer.error.InvalidInputException;
import dev.coffer.tree.Body;
import dev.coffer.tree.Branch;
import dev.coffer.tree.Entry;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.Page;
import dev.coffer.tree.Span;
import dev.coffer.tree.Totals;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Holds one page against the rules of the format, and gives it the repository's ids. Nothing in it is trusted. */
final class PageCheck {
    /** What the ids in a page stand for. */
    interface Links {
        ChunkRef data(ChunkId id);

        Outline page(ChunkId id);
    }

    private final Links links;
    private final Map<ChunkId, Outline> pagesUnder = new HashMap<>();
    private final List<EntryName> names = new ArrayList<>();
    private Totals totals = Totals.NONE;
    private Outline.Extent extent = Outline.Extent.NONE;

    PageCheck(Links links) {
        this.links = links;
    }

    Page translate(Page page) {
        require(
                Stream.of(page.entries(), page.branches(), page.spans())
                                .filter(list -> !list.isEmpty())
                                .count()
                        == 1,
                "it must list entries, branches or spans, and only one of them");
        return new Page(
                page.entries().stream().map(this::addEntry).toList(),
                page.branches().stream().map(this::addBranch).toList(),
                page.spans().stream().map(this::addSpan).toList());
    }

    /** Of the page that was translated. */
    Outline outline(ChunkId id, int pageBytes) {
        return new Outline(
                id,
                names.isEmpty() ? List.of() : List.of(names.getFirst(), names.getLast()),
                totals,
                extent.inPage(pageBytes));
    }

    Body.Directory translate(Body.Directory directory) {
        if (directory.page() == null) {
            require(directory.totals().equals(Totals.NONE), "an empty folder has totals");
            return directory;
        }
        Outline under = outlineOf(directory.page());
        require(
                !under.listsSpans() && under.totals().equals(directory.totals()),
                "a folder's totals are not those of its page");
        return new Body.Directory(under.id(), under.totals());
    }

    private Entry addEntry(Entry entry) {
        addNames(entry.name(), entry.name());
        Body body = entry.body();
        ChunkId page = null;
        if (body instanceof Body.RegularFile(Span content)) {
            page = content instanceof Span.Paged paged ? paged.page() : null;
            body = new Body.RegularFile(translate(content));
        } else if (body instanceof Body.Directory directory) {
            require(entry.metadata().hardLinkGroup().isEmpty(), "a folder is a hard link");
            page = directory.page();
            body = translate(directory);
        }
        Entry translated = new Entry(entry.name(), entry.metadata(), body);
        add(
                Totals.of(translated),
                (page == null ? Outline.Extent.NONE : outlineOf(page).extent()).under(entry.name()));
        return translated;
    }

    private Branch addBranch(Branch branch) {
        Outline under = outlineOf(branch.page());
        require(
                !under.listsSpans() && under.names().getFirst().equals(branch.firstName()),
                "a branch does not name its page's first entry");
        addNames(branch.firstName(), under.names().getLast());
        add(under.totals(), under.extent());
        return new Branch(branch.firstName(), under.id());
    }

    private Span addSpan(Span span) {
        require(span.length() > 0, "a span is empty");
        Span translated = translate(span);
        add(
                new Totals(span.length(), 0, 0, 0, 0),
                span instanceof Span.Paged paged ? outlineOf(paged.page()).extent() : Outline.Extent.ONE_ITEM);
        return translated;
    }

    private Span translate(Span span) {
        return switch (span) {
            case Span.Zeros zeros -> zeros;
            case Span.Data data -> {
                ChunkRef chunk = links.data(data.id());
                require(chunk.length() == data.length(), "a span's length is not that of its chunk");
                yield new Span.Data(chunk.id(), chunk.length());
            }
            case Span.Paged paged -> {
                Outline under = outlineOf(paged.page());
                require(
                        under.listsSpans() && under.totals().bytes() == paged.length(),
                        "a span's length is not that of its page");
                yield new Span.Paged(under.id(), paged.length());
            }
        };
    }

    private Outline outlineOf(ChunkId page) {
        return pagesUnder.computeIfAbsent(page, links::page);
    }

    private void addNames(EntryName first, EntryName last) {
        require(names.isEmpty() || names.getLast().compareTo(first) < 0, "its names are not in order");
        names.add(first);
        names.add(last);
    }

    private void add(Totals more, Outline.Extent wider) {
        totals = totals.plus(more);
        extent = extent.beside(wider);
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new InvalidInputException("A page is not valid: " + otherwise + ".");
        }
    }
}
