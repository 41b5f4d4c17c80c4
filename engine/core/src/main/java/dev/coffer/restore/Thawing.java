package dev.coffer.restore;

import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkRef;
import dev.coffer.cold.ThawState;
import dev.coffer.error.FrozenException;
import dev.coffer.progress.Progress;
import dev.coffer.repository.ChunkReader;
import dev.coffer.repository.ColdPacks;
import dev.coffer.repository.Repository;
import dev.coffer.store.ColdUse;
import dev.coffer.tree.Body;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Page;
import dev.coffer.tree.Piece;
import dev.coffer.tree.PieceCursor;
import dev.coffer.tree.Selection;
import dev.coffer.tree.Span;
import dev.coffer.tree.Tree;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Consumer;

/** Thaws the data that a restore needs, or refuses the restore before it begins. */
public final class Thawing {
    /** A restore is not held up for longer than it takes to find so many. */
    private static final int MAX_CHECKED_PACKS = 4096;

    private final ChunkReader reader;
    private final ColdPacks packs;
    private final int maxPacks;
    private final Progress progress;

    private Thawing(Repository repository, ChunkReader reader, int maxPacks, Progress progress) {
        this.reader = reader;
        this.packs = repository.newColdPacks();
        this.maxPacks = maxPacks;
        this.progress = progress;
    }

    /**
     * Safe to repeat, and writes nothing to the repository.
     *
     * @param asks whether to ask for what is frozen to be thawed, or only to look
     */
    public static ThawState run(
            Repository repository,
            ChunkReader reader,
            Tree tree,
            Selection selection,
            boolean asks,
            Progress progress) {
        Thawing thawing = new Thawing(repository, reader, Integer.MAX_VALUE, progress);
        thawing.need(tree, selection);
        return thawing.packs.state(asks, progress);
    }

    /** Throws a {@link FrozenException} if the selection needs data that is not thawed. It costs a warm store nothing. */
    public static void requireReady(Repository repository, ChunkReader reader, Tree tree, Selection selection) {
        require(repository, reader, thawing -> thawing.need(tree, selection));
    }

    /** The same for a range of one file. */
    public static void requireReady(Repository repository, ChunkReader reader, Span content, long offset, long length) {
        require(repository, reader, thawing -> thawing.need(new PieceCursor(reader, content, offset, length)));
    }

    private static void require(Repository repository, ChunkReader reader, Consumer<Thawing> gather) {
        if (repository.coldUse() == ColdUse.NONE) {
            return;
        }
        Thawing thawing = new Thawing(repository, reader, MAX_CHECKED_PACKS, new Progress());
        gather.accept(thawing);
        ThawState state = thawing.packs.state(false, thawing.progress);
        if (!state.isReady()) {
            throw new FrozenException("This data is in cold storage. " + state.describe() + " " + state.advice());
        }
    }

    /** It passes over damage, so that what is left can be thawed for a salvage. */
    private void need(Tree tree, Selection selection) {
        for (EntryPath path : selection.paths()) {
            switch (reader.unlessLost(() -> tree.get(path).entry().body()).orElse(null)) {
                case Body.RegularFile file -> need(file.content());
                case Body.Directory directory ->
                    Optional.ofNullable(directory.page()).ifPresent(this::needUnder);
                case null, default -> {}
            }
        }
    }

    private void need(Span content) {
        switch (content) {
            case Span.Data data -> packs.need(data.id());
            case Span.Paged paged -> needUnder(paged.page());
            case Span.Zeros zeros -> {}
        }
    }

    private void need(Iterator<Piece> pieces) {
        while (wantsMore() && pieces.hasNext()) {
            Optional.ofNullable(pieces.next().chunk()).map(ChunkRef::id).ifPresent(packs::need);
        }
    }

    private void needUnder(ChunkId top) {
        Tree.forEachChunk(
                reader,
                top,
                page -> wantsMore()
                        && reader.unlessLost(() -> Page.read(reader, page, 0)).isPresent(),
                packs::need);
    }

    private boolean wantsMore() {
        progress.throwIfCancelled();
        return packs.count() < maxPacks;
    }
}
