package dev.coffer.backup;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.coffer.chunk.Chunker;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.InvalidInputException;
import dev.coffer.repository.ChunkWriter;
import dev.coffer.scratch.Scratch;
import dev.coffer.scratch.Sorter;
import dev.coffer.scratch.SpillMap;
import dev.coffer.tree.Body;
import dev.coffer.tree.ContentWriter;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Metadata;
import dev.coffer.tree.PathPatterns;
import dev.coffer.tree.Span;
import dev.coffer.tree.TreeWriter;
import java.util.Arrays;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Makes a tree from entries that come in any order, in flat memory. For one thread. */
public final class TreeAssembler implements AutoCloseable {
    /** A shorter file is one chunk, and shares its block with many others. */
    static final int SMALL_FILE_BYTES = Chunker.MIN_BYTES;

    /** Below every byte of a name, so that all in a folder sorts before the folder's next sibling. */
    private static final byte KEY_SEPARATOR = 0;

    /** What to do when a path comes twice. */
    public enum Duplicates {
        LAST_WINS,
        REFUSE
    }

    private final ChunkWriter writer;
    private final Scratch scratch;
    private final Duplicates duplicates;
    private final Sorter sorter;
    private final PathPatterns excluded;
    private long leftOut;

    /** The latest row of each path. Kept from the first hard link on, since most input has none. */
    private @Nullable SpillMap latest;

    public TreeAssembler(ChunkWriter writer, Scratch scratch, Duplicates duplicates) {
        this(writer, scratch, duplicates, PathPatterns.NONE);
    }

    public TreeAssembler(ChunkWriter writer, Scratch scratch, Duplicates duplicates, PathPatterns excluded) {
        this.excluded = excluded;
        this.writer = writer;
        this.scratch = scratch;
        this.duplicates = duplicates;
        this.sorter = scratch.newSorter();
    }

    /** Whether an entry is excluded, which is counted. Ask before its content is stored. */
    public boolean leavesOut(EntryPath path, boolean directory) {
        boolean covered = excluded.covers(path, directory);
        leftOut += covered ? 1 : 0;
        return covered;
    }

    public long leftOut() {
        return leftOut;
    }

    /** A directory's body is ignored: it gets the entries under its path. */
    public void add(EntryPath path, Metadata metadata, Body body) {
        put(path, new PendingEntry(metadata, body, ByteString.EMPTY, ByteString.EMPTY));
    }

    /**
     * Writes the tree, with the directories that were not added.
     *
     * @throws InvalidInputException for a refused duplicate, or an entry under one that is no directory
     */
    public TreeWriter.Top finish() {
        forgetLatest();
        TreeWriter tree = new TreeWriter(writer);
        Iterator<Sorter.Row> rows = sorter.sorted();
        Sorter.Row row = rows.hasNext() ? rows.next() : null;
        while (row != null) {
            Sorter.Row next = rows.hasNext() ? rows.next() : null;
            if (next != null && Arrays.equals(row.key, next.key)) {
                checkMayReplace(next);
            } else {
                PendingEntry.decode(row.value).addTo(tree, pathOf(row.key), writer);
            }
            row = next;
        }
        return tree.finish();
    }

    @Override
    public void close() {
        try (sorter) {
            forgetLatest();
        }
    }

    Scratch scratch() {
        return scratch;
    }

    ContentWriter newContent(EntryPath path) {
        return new ContentWriter(writer, path);
    }

    /** Chunked only in {@link #finish}, so that neighbours in the tree share a block and a restore reads it once. */
    void addSmallFile(EntryPath path, Metadata metadata, byte[] content) {
        Body empty = new Body.RegularFile(Span.EMPTY);
        put(path, new PendingEntry(metadata, empty, UnsafeByteOperations.unsafeWrap(content), ByteString.EMPTY));
    }

    /** Gives another name to what {@code target} is now. A later entry for either path replaces only that name. */
    void addHardLink(EntryPath path, EntryPath target) {
        PendingEntry inode = latestRows()
                .get(UnsafeByteOperations.unsafeWrap(keyOf(target)))
                .map(row -> PendingEntry.decode(row.toByteArray()))
                .filter(entry -> !(entry.body() instanceof Body.Directory))
                .orElseThrow(() ->
                        new InvalidInputException("%s is a hard link to %s, but no file of that name comes before it."
                                .formatted(Spelling.quote(path.bytes()), Spelling.quote(target.bytes()))));
        // Tar writes a file that it is given twice as a link to itself.
        if (path.equals(target)) {
            return;
        }
        if (inode.firstLink().isEmpty()) {
            inode = inode.linkedFrom(target);
            put(target, inode);
        }
        put(path, inode);
    }

    private void put(EntryPath path, PendingEntry entry) {
        byte[] key = keyOf(path);
        byte[] value = entry.encode();
        sorter.add(key, value);
        if (latest != null) {
            remember(latest, key, value);
        }
    }

    private SpillMap latestRows() {
        if (latest == null) {
            SpillMap rows = scratch.newMap();
            latest = rows;
            sorter.sorted().forEachRemaining(row -> remember(rows, row.key, row.value));
        }
        return latest;
    }

    private static void remember(SpillMap rows, byte[] key, byte[] value) {
        rows.put(UnsafeByteOperations.unsafeWrap(key), UnsafeByteOperations.unsafeWrap(value));
    }

    private void forgetLatest() {
        if (latest != null) {
            latest.close();
            latest = null;
        }
    }

    private void checkMayReplace(Sorter.Row later) {
        if (duplicates == Duplicates.LAST_WINS) {
            return;
        }
        ByteString path = pathOf(later.key).bytes();
        // The target of a hard link comes a second time, to join its group.
        if (path.isEmpty() || !PendingEntry.decode(later.value).firstLink().equals(path)) {
            throw new InvalidInputException(
                    "%s comes twice. Give each file a path of its own.".formatted(Spelling.quote(path)));
        }
    }

    private static byte[] keyOf(EntryPath path) {
        return replaced(path.bytes().toByteArray(), (byte) '/', KEY_SEPARATOR);
    }

    private static EntryPath pathOf(byte[] key) {
        return EntryPath.parse(UnsafeByteOperations.unsafeWrap(replaced(key.clone(), KEY_SEPARATOR, (byte) '/')));
    }

    private static byte[] replaced(byte[] bytes, byte from, byte to) {
        for (int i = 0; i < bytes.length; i++) {
            if (bytes[i] == from) {
                bytes[i] = to;
            }
        }
        return bytes;
    }
}
