package dev.coffer.restore;

import com.google.protobuf.ByteString;
import dev.coffer.scratch.Lookahead;
import dev.coffer.scratch.Scratch;
import dev.coffer.scratch.SpillMap;
import dev.coffer.tree.Body;
import dev.coffer.tree.Located;
import dev.coffer.tree.Selection;
import dev.coffer.tree.Span;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides what a tar of a selection holds, and which name of an inode carries its content. */
final class TarMembers extends Lookahead<TarMembers.Member> implements AutoCloseable {
    /**
     * One entry of the tar.
     *
     * @param linkTarget the earlier member of its hard-link group, if there is one
     * @param comment names what was left out next to it; else empty
     */
    record Member(Located located, @Nullable ByteString linkTarget, String comment) {
        Span content() {
            return linkTarget == null ? ArchiveFeed.contentOf(located) : Span.EMPTY;
        }
    }

    private final Lookahead<Located> walk;
    private final SpillMap firstPaths;
    private final LeftOut leftOut = new LeftOut();

    TarMembers(Lookahead<Located> walk, Selection selection, Scratch scratch) {
        this.walk = walk;
        // Unpacking "./" gives its owner and mode to the user's current folder.
        if (!selection.equals(Selection.ALL)) {
            walk.next();
        }
        firstPaths = scratch.newMap();
    }

    @Override
    protected @Nullable Member find() {
        passUnwritten();
        if (!walk.hasNext()) {
            return null;
        }
        Located located = walk.next();
        // A comment needs an entry to stand before, and none may follow these.
        passUnwritten();
        return new Member(located, linkTarget(located), leftOut.tell());
    }

    @Override
    public void close() {
        firstPaths.close();
    }

    /** Unpacking a made-up folder would give its mode and owner to the real one of that name. */
    private void passUnwritten() {
        for (Located next = walk.peek(); next != null; next = walk.peek()) {
            if (next.entry().body() instanceof Body.UnixSocket) {
                leftOut.add(next);
            } else if (!next.entry().metadata().madeUp()) {
                return;
            }
            walk.next();
        }
    }

    private @Nullable ByteString linkTarget(Located located) {
        ByteString group = located.entry().metadata().hardLinkGroup();
        if (group.isEmpty()) {
            return null;
        }
        Optional<ByteString> first = firstPaths.get(group);
        if (first.isEmpty()) {
            firstPaths.put(group, located.path().bytes());
        }
        return first.orElse(null);
    }
}
