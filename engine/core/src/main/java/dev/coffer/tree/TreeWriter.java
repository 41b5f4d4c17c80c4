package dev.coffer.tree;

import dev.coffer.chunk.ChunkSink;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.InvalidInputException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Writes a whole tree from entries that come in the order of their paths. It holds only the directories on the way to
 * the latest entry. For one thread.
 */
public final class TreeWriter {
    private static final int MISSING_DIRECTORY_MODE = 0755;

    /** A whole tree, ready to be committed. */
    public record Top(Metadata metadata, Body.Directory directory) {}

    private record Open(EntryPath path, Metadata metadata, DirectoryWriter entries) {}

    private final ChunkSink writer;
    private final Deque<Open> open = new ArrayDeque<>();
    private @Nullable EntryPath lastLeaf;

    public TreeWriter(ChunkSink writer) {
        this.writer = writer;
    }

    /**
     * Adds an entry, and the directories above it that were not added. A directory's body is ignored: it gets the
     * entries that follow.
     *
     * @throws InvalidInputException if it lies under an entry that is not a directory
     */
    public void add(EntryPath path, Metadata metadata, Body body) {
        if (lastLeaf != null && path.startsWith(lastLeaf)) {
            throw new InvalidInputException("%s lies under %s, which is a link or a file, not a folder."
                    .formatted(Spelling.quote(path.bytes()), Spelling.quote(lastLeaf.bytes())));
        }
        if (path.equals(EntryPath.ROOT) && !(body instanceof Body.Directory)) {
            throw new InvalidInputException("An entry that is not a folder has no name.");
        }
        while (!open.isEmpty() && !path.startsWith(open.element().path())) {
            closeInnermost();
        }
        while (open.size() < path.names().size()) {
            // The entry's time, not the clock's, so that the same input gives the same pages.
            open.push(new Open(
                    path.prefix(open.size()),
                    Metadata.ofMadeUpDirectory(MISSING_DIRECTORY_MODE, metadata.modified()),
                    new DirectoryWriter(writer)));
        }
        if (body instanceof Body.Directory) {
            open.push(new Open(path, metadata, new DirectoryWriter(writer)));
        } else {
            open.element().entries().add(new Entry(path.names().getLast(), metadata, body));
            lastLeaf = path;
        }
    }

    public Top finish() {
        if (open.isEmpty()) {
            return new Top(Metadata.ofMadeUpDirectory(MISSING_DIRECTORY_MODE, Instant.EPOCH), Body.Directory.EMPTY);
        }
        while (open.size() > 1) {
            closeInnermost();
        }
        return new Top(open.element().metadata(), open.element().entries().finish());
    }

    private void closeInnermost() {
        Open done = open.pop();
        open.element()
                .entries()
                .add(new Entry(
                        done.path().names().getLast(),
                        done.metadata(),
                        done.entries().finish()));
    }
}
