package dev.coffer.tree;

import com.google.protobuf.ByteString;
import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkSink;
import dev.coffer.chunk.ChunkSource;
import dev.coffer.progress.Progress;
import dev.coffer.scratch.Scratch;
import dev.coffer.scratch.SpillMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Looks for the same thing in many trees. A folder that has none of it is read once for all of them. For one thread. */
public final class TreeSearch implements AutoCloseable {
    private final ChunkSource reader;
    private final Predicate<EntryPath> worthEntering;
    private final Predicate<Located> wanted;
    private final Progress progress;
    private final SpillMap barren;

    public TreeSearch(
            ChunkSource reader,
            Scratch scratch,
            Predicate<EntryPath> worthEntering,
            Predicate<Located> wanted,
            Progress progress) {
        this.reader = reader;
        this.worthEntering = worthEntering;
        this.wanted = wanted;
        this.progress = progress;
        this.barren = scratch.newMap();
    }

    /** Visits what is wanted, but nothing under it. Returns whether there was any. */
    public boolean find(ChunkId root, Consumer<Located> visitor) {
        return findUnder(new Located(EntryPath.ROOT, new Tree(reader, root).root()), visitor);
    }

    /** Writes the tree without what is wanted. Folders that have none of it keep their pages. */
    public TreeWriter.Top remove(ChunkId root, ChunkSink writer) {
        Entry top = new Tree(reader, root).root();
        return new TreeWriter.Top(top.metadata(), removeUnder(EntryPath.ROOT, (Body.Directory) top.body(), writer));
    }

    @Override
    public void close() {
        barren.close();
    }

    private boolean findUnder(Located folder, Consumer<Located> visitor) {
        if (!(folder.entry().body() instanceof Body.Directory directory)
                || directory.page() == null
                || !worthEntering.test(folder.path())) {
            return false;
        }
        ByteString key = ByteString.copyFrom(directory.page().bytes())
                .concat(folder.path().bytes());
        if (barren.get(key).isPresent()) {
            return false;
        }
        boolean found = false;
        for (EntryCursor entries = new EntryCursor(reader, directory, null); entries.hasNext(); ) {
            Located child = next(folder.path(), entries);
            if (wanted.test(child)) {
                visitor.accept(child);
                found = true;
            } else {
                found |= findUnder(child, visitor);
            }
        }
        if (!found) {
            barren.put(key, ByteString.EMPTY);
        }
        return found;
    }

    private Body.Directory removeUnder(EntryPath path, Body.Directory directory, ChunkSink writer) {
        DirectoryWriter rest = new DirectoryWriter(writer);
        for (EntryCursor entries = new EntryCursor(reader, directory, null); entries.hasNext(); ) {
            Located child = next(path, entries);
            Entry entry = child.entry();
            if (!wanted.test(child)) {
                rest.add(
                        entry.body() instanceof Body.Directory below && findUnder(child, any -> {})
                                ? new Entry(entry.name(), entry.metadata(), removeUnder(child.path(), below, writer))
                                : entry);
            }
        }
        return rest.finish();
    }

    private Located next(EntryPath folder, EntryCursor entries) {
        progress.throwIfCancelled();
        Entry entry = entries.next();
        return new Located(folder.child(entry.name()), entry);
    }
}
