package dev.coffer.exchange;

import dev.coffer.chunk.ChunkId;
import dev.coffer.error.LimitException;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Page;
import dev.coffer.tree.Totals;
import java.util.List;

/**
 * A page whose subtree was found sound, with what its parent's claims are checked against.
 *
 * @param id in the repository
 * @param names the first and last under a folder's page; none under a file's
 * @param totals of a folder's entries; for a file's page, only its bytes
 */
record Outline(ChunkId id, List<EntryName> names, Totals totals, Extent extent) {
    /**
     * What it costs to walk a subtree. A page can be named many times, so a few of them could stand for any amount.
     *
     * @param stack the pages of one file or folder that lie on one another
     * @param levels the names in the longest path
     * @param pathBytes of the longest path, with a slash before each name
     * @param heldBytes of the pages that a walk holds at its deepest
     * @param items entries and spans, each as often as a walk meets it
     */
    record Extent(int stack, int levels, int pathBytes, long heldBytes, long items) {
        static final Extent NONE = new Extent(0, 0, 0, 0, 0);
        static final Extent ONE_ITEM = new Extent(0, 0, 0, 0, 1);
        static final long MAX_HELD_BYTES = 8 << 20;
        private static final long MAX_ITEMS = 1_000_000_000;
        private static final int MIN_PAGE_BYTES = 8 << 10;

        Extent {
            if (stack > Page.MAX_DEPTH
                    || levels > EntryPath.MAX_DEPTH
                    || pathBytes > EntryPath.MAX_BYTES + 1
                    || heldBytes > MAX_HELD_BYTES
                    || items > MAX_ITEMS) {
                throw new LimitException(
                        "A tree may have %d entries and chunks, and paths of %d names and %d bytes. Its pages may be stacked %d deep, with %d bytes along one path."
                                .formatted(
                                        MAX_ITEMS,
                                        EntryPath.MAX_DEPTH,
                                        EntryPath.MAX_BYTES,
                                        Page.MAX_DEPTH,
                                        MAX_HELD_BYTES));
            }
        }

        Extent beside(Extent other) {
            return new Extent(
                    Math.max(stack, other.stack),
                    Math.max(levels, other.levels),
                    Math.max(pathBytes, other.pathBytes),
                    Math.max(heldBytes, other.heldBytes),
                    items + other.items);
        }

        Extent under(EntryName name) {
            return new Extent(0, levels + 1, pathBytes + name.bytes().size() + 1, heldBytes, items + 1);
        }

        Extent inPage(int pageBytes) {
            return new Extent(stack + 1, levels, pathBytes, heldBytes + Math.max(pageBytes, MIN_PAGE_BYTES), items);
        }
    }

    boolean listsSpans() {
        return names.isEmpty();
    }
}
