package dev.coffer.tree;

import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkSink;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Lists links in pages, and those pages in pages again, until one link stands for all. It holds one page a level. */
final class PageStack<L> {
    /** How links of one sort are stored, and how a page of them becomes a link itself. */
    record Sort<L>(
            int tag, Function<L, byte[]> encoder, ToLongFunction<L> hash, BiFunction<ChunkId, List<L>, L> linkTo) {}

    private static final long GOLDEN_RATIO = 0x9E37_79B9_7F4A_7C15L;

    private final ChunkSink writer;
    private final Sort<L> sort;
    private final List<PageCutter<L>> levels = new ArrayList<>();

    PageStack(ChunkSink writer, Sort<L> sort) {
        this.writer = writer;
        this.sort = sort;
    }

    void add(L link) {
        add(0, link);
    }

    /** The one link that stands for all; empty if none was added. */
    Optional<L> finish() {
        for (int level = 0; level < levels.size(); level++) {
            List<L> pending = levels.get(level).pending();
            if (level == levels.size() - 1 && pending.size() == 1) {
                return Optional.of(pending.getFirst());
            }
            levels.get(level).cut();
        }
        return Optional.empty();
    }

    private void add(int level, L link) {
        if (level == levels.size()) {
            levels.add(new PageCutter<>(
                    writer,
                    sort.tag(),
                    (page, links) -> add(level + 1, sort.linkTo().apply(page, links))));
        }
        levels.get(level)
                .add(link, sort.encoder().apply(link), mixed(sort.hash().applyAsLong(link)));
    }

    /** Lengths may all be round, and the checksums of neighbouring names are related. */
    private static long mixed(long hash) {
        long once = hash * GOLDEN_RATIO;
        return ((once ^ (once >>> Integer.SIZE)) * GOLDEN_RATIO) >>> Integer.SIZE;
    }
}
