package dev.coffer.restore;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import dev.coffer.chunk.ReadAhead;
import dev.coffer.scratch.Lookahead;
import dev.coffer.tree.Body;
import dev.coffer.tree.Located;
import dev.coffer.tree.Metadata;
import dev.coffer.tree.Piece;
import dev.coffer.tree.Selection;
import dev.coffer.tree.Span;
import dev.coffer.tree.Tree;
import dev.coffer.tree.TreeWalk;
import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives an archive's members in order, with the content of the coming files being read meanwhile. For one thread. */
final class ArchiveFeed<M> implements AutoCloseable {
    /** Reading ahead is bounded in steps, so a member takes an idle one for each such part of its metadata. */
    private static final int METADATA_BYTES_PER_STEP = 2 << 10;

    /** Takes the pieces of a file in order. */
    interface PieceSink {
        void accept(Piece piece, ByteString chunk) throws IOException;
    }

    /** A member, a piece of its content, or neither. */
    private record Step<M>(@Nullable M member, @Nullable Piece piece) {}

    private final ReadAhead<Step<M>> steps;
    private final Function<M, Span> contentOf;
    private final Function<M, Located> entryOf;
    private final LossList losses;
    private @Nullable M current;

    ArchiveFeed(
            Reading reading,
            LossList losses,
            Iterator<M> members,
            Function<M, Located> entryOf,
            Function<M, Span> contentOf) {
        this.contentOf = contentOf;
        this.entryOf = entryOf;
        this.losses = losses;
        Lookahead<Step<M>> plan = new Lookahead<>() {
            private Iterator<Piece> pieces = Collections.emptyIterator();
            private int idleSteps;

            @Override
            protected @Nullable Step<M> find() {
                if (pieces.hasNext()) {
                    return new Step<>(null, pieces.next());
                }
                if (idleSteps > 0) {
                    idleSteps--;
                    return new Step<>(null, null);
                }
                if (!members.hasNext()) {
                    return null;
                }
                M member = members.next();
                pieces = reading.pieces(contentOf.apply(member));
                idleSteps = metadataBytes(entryOf.apply(member)) / METADATA_BYTES_PER_STEP;
                return new Step<>(member, null);
            }
        };
        this.steps =
                reading.ahead(plan, step -> Optional.ofNullable(step.piece()).map(Piece::chunk));
    }

    /** The next member, once the content of the last was taken. Null at the end. */
    @Nullable
    M next() {
        while (steps.hasNext()) {
            M member = steps.next().planned().member();
            if (member != null) {
                current = member;
                losses.pass(entryOf.apply(member));
                return member;
            }
        }
        return null;
    }

    void takeContent(PieceSink sink) throws IOException {
        M member = requireNonNull(current);
        LostRanges lost = new LostRanges(range -> losses.addRange(entryOf.apply(member), range));
        for (long left = contentOf.apply(member).length(); left > 0; ) {
            ReadAhead.Step<Step<M>> step = steps.next();
            Piece piece = requireNonNull(step.planned().piece());
            left -= piece.length();
            lost.add(piece, step.chunk());
            sink.accept(piece, step.chunk());
        }
        lost.finish();
    }

    @Override
    public void close() {
        steps.close();
    }

    /** The top directory first, then the selection and the directories that lead to it. */
    static Lookahead<Located> walk(Reading reading, Tree tree, Selection selection, LossList losses) {
        return new TreeWalk(
                tree,
                reading.reachable(tree, selection, losses::addWhole),
                folder -> reading.entries(folder, losses::addEntries));
    }

    static Span contentOf(Located located) {
        return located.entry().body() instanceof Body.RegularFile file ? file.content() : Span.EMPTY;
    }

    private static int metadataBytes(Located located) {
        int bytes = located.entry().body() instanceof Body.Symlink link
                ? link.target().size()
                : 0;
        for (Metadata.Xattr xattr : located.entry().metadata().xattrs()) {
            bytes += xattr.name().size() + xattr.value().size();
        }
        return bytes;
    }
}
