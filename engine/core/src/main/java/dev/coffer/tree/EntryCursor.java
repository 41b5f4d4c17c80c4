package dev.coffer.tree;

import com.google.protobuf.ByteString;
import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkSource;
import dev.coffer.scratch.Lookahead;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Goes through a directory in the order of its names, holding one page a level. */
public final class EntryCursor extends Lookahead<Entry> {
    private final ChunkSource reader;
    private final ByteString from;
    private final Deque<Iterator<Branch>> levels = new ArrayDeque<>();
    private Iterator<Entry> leaf = Collections.emptyIterator();

    /** Starts at the name given, or at the first one after it. */
    public EntryCursor(ChunkSource reader, Body.Directory directory, @Nullable EntryName from) {
        this(reader, directory.page(), from == null ? ByteString.EMPTY : from.bytes());
    }

    private EntryCursor(ChunkSource reader, @Nullable ChunkId top, ByteString from) {
        this.reader = reader;
        this.from = from;
        if (top != null) {
            enter(top);
        }
    }

    /** Starts at the first name that is not before the bytes, which need not be a name themselves. */
    public static EntryCursor seek(ChunkSource reader, Body.Directory directory, ByteString from) {
        return new EntryCursor(reader, directory.page(), from);
    }

    public static Optional<Entry> find(ChunkSource reader, Body.Directory directory, EntryName name) {
        return Optional.ofNullable(new EntryCursor(reader, directory, name).peek())
                .filter(entry -> entry.name().equals(name));
    }

    /** Takes both cursors past pages that they have in common, if both stand between two pages. */
    static void skipSharedPages(EntryCursor one, EntryCursor other) {
        while (one.isBeforeAPage() && other.isBeforeAPage()) {
            ChunkId onesPage = one.levels.element().next().page();
            ChunkId othersPage = other.levels.element().next().page();
            if (!onesPage.equals(othersPage)) {
                one.enter(onesPage);
                other.enter(othersPage);
            }
        }
    }

    @Override
    protected @Nullable Entry find() {
        while (isBeforeAPage()) {
            enter(levels.element().next().page());
        }
        return leaf.hasNext() ? leaf.next() : null;
    }

    private boolean isBeforeAPage() {
        if (isHolding() || leaf.hasNext()) {
            return false;
        }
        while (!levels.isEmpty() && !levels.element().hasNext()) {
            levels.pop();
        }
        return !levels.isEmpty();
    }

    private void enter(ChunkId id) {
        Page page = Page.read(reader, id, levels.size());
        leaf = page.entries().stream()
                .dropWhile(entry -> entry.name().compareToBytes(from) < 0)
                .iterator();
        List<Branch> branches = page.branches();
        int first = 0;
        while (first + 1 < branches.size()
                && branches.get(first + 1).firstName().compareToBytes(from) <= 0) {
            first++;
        }
        levels.push(branches.listIterator(first));
    }
}
