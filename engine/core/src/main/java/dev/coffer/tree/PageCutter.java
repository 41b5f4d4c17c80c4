package dev.coffer.tree;

import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkSink;
import dev.coffer.chunk.Chunker;
import dev.coffer.encoding.FieldWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Gathers items into pages. A page ends after an item whose hash says so, so that putting an item in or taking one out
 * changes that page and leaves the others as they were.
 */
final class PageCutter<T> {
    private static final int MIN_ITEMS = 16;
    private static final int MAX_ITEMS = 1024;
    private static final int CUT_ONE_IN = 64;
    /** More than an item's tag and length take. */
    private static final int ITEM_OVERHEAD_BYTES = 8;

    private final ChunkSink writer;
    private final int tag;
    private final BiConsumer<ChunkId, List<T>> written;
    private final List<T> items = new ArrayList<>();
    private FieldWriter page = new FieldWriter();

    /** Each page goes to {@code written} with its items. */
    PageCutter(ChunkSink writer, int tag, BiConsumer<ChunkId, List<T>> written) {
        this.writer = writer;
        this.tag = tag;
        this.written = written;
    }

    void add(T item, byte[] encoded, long hash) {
        if (page.size() + encoded.length + ITEM_OVERHEAD_BYTES > Chunker.MAX_BYTES) {
            cut();
        }
        items.add(item);
        page.bytes(tag, encoded);
        if (items.size() == MAX_ITEMS || (items.size() >= MIN_ITEMS && hash % CUT_ONE_IN == 0)) {
            cut();
        }
    }

    /** The items that are in no page yet. */
    List<T> pending() {
        return items;
    }

    void cut() {
        if (!items.isEmpty()) {
            written.accept(writer.putPage(page.toBytes()), items);
            items.clear();
            page = new FieldWriter();
        }
    }
}
