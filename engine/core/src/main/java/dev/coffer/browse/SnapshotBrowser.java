package dev.coffer.browse;

import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import dev.coffer.records.Listing;
import dev.coffer.repository.ChunkReader;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.Body;
import dev.coffer.tree.Change;
import dev.coffer.tree.Entry;
import dev.coffer.tree.EntryCursor;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Located;
import dev.coffer.tree.Tree;
import dev.coffer.tree.TreeDiff;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Predicate;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Looks into one snapshot. */
public final class SnapshotBrowser {
    private final ChunkReader reader;
    private final Tree tree;

    public SnapshotBrowser(ChunkReader reader, Snapshot snapshot) {
        this.reader = reader;
        this.tree = new Tree(reader, snapshot.root());
    }

    /** A directory's entries by name, or any other entry alone. Only names that begin with the prefix count. */
    public Listing<Located> list(EntryPath path, ByteString prefix, @Nullable String cursor, int limit) {
        Predicate<Entry> wanted = entry -> entry.name().bytes().startsWith(prefix);
        Located located = tree.get(path);
        if (!(located.entry().body() instanceof Body.Directory directory)) {
            return new Listing<>(wanted.test(located.entry()) ? List.of(located) : List.of(), null);
        }
        EntryName after = Optional.ofNullable(PathCursor.parse(cursor))
                .flatMap(last -> last.names().stream().findFirst())
                .orElse(null);
        EntryCursor rest = EntryCursor.seek(
                reader, directory, after == null || after.compareToBytes(prefix) < 0 ? prefix : after.bytes());
        Iterator<Entry> entries = StreamSupport.stream(
                        Spliterators.spliteratorUnknownSize(rest, Spliterator.ORDERED), false)
                .takeWhile(wanted)
                .filter(entry -> !entry.name().equals(after))
                .iterator();
        Listing<Entry> page = PathCursor.page(entries, limit, entry -> EntryPath.ROOT.child(entry.name()));
        return new Listing<>(
                page.items().stream()
                        .map(entry -> new Located(path.child(entry.name()), entry))
                        .toList(),
                page.next());
    }

    /** What has changed at or under a path since another snapshot. With none, all is new. */
    public Listing<Change> changesSince(
            @Nullable Snapshot earlier, EntryPath path, @Nullable String cursor, int limit) {
        Entry before = earlier == null
                ? null
                : new Tree(reader, earlier.root()).find(path).orElse(null);
        Entry after = before == null ? tree.get(path).entry() : tree.find(path).orElse(null);
        // The top directory is no entry that a user sent, and a stream's has the time of its upload.
        EntryPath resumeAfter = requireNonNullElse(PathCursor.parse(cursor), EntryPath.ROOT);
        return PathCursor.page(
                new TreeDiff(reader, new Change(path, before, after), resumeAfter, change -> true),
                limit,
                Change::path);
    }
}
