package dev.coffer.restore;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import dev.coffer.encoding.Json;
import dev.coffer.encoding.Spelling;
import dev.coffer.scratch.Scratch;
import dev.coffer.scratch.SpillMap;
import dev.coffer.scratch.Spool;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Located;
import dev.coffer.tree.Metadata;
import dev.coffer.tree.Tree;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a salvaged archive lacks, as the text of its last file. It takes nothing unless there is damage. For one thread. */
final class LossList implements AutoCloseable {
    private static final int MODE = 0644;

    private final Spool lines;
    /** For each hard-link group with lost content, the path under which that is listed. */
    private final SpillMap damagedGroups;

    private EntryName name = EntryName.of("COFFER-LOST.txt");
    private long size;

    LossList(Scratch scratch) {
        this.lines = scratch.newSpool();
        this.damagedGroups = scratch.newMap();
    }

    /** Sees each entry, so that the list never replaces one. Names come in order, and a longer one after its beginning. */
    void pass(Located located) {
        if (located.path().names().equals(List.of(name))) {
            name = new EntryName(name.bytes().concat(ByteString.copyFromUtf8("_")));
        }
    }

    void addRange(Located file, String range) {
        add(file.path(), "bytes " + range);
        ByteString group = file.entry().metadata().hardLinkGroup();
        if (!group.isEmpty()) {
            damagedGroups.put(group, file.path().bytes());
        }
    }

    /** A later name of a file shares its losses. */
    void passLink(Located link) {
        damagedGroups
                .get(link.entry().metadata().hardLinkGroup())
                .ifPresent(first -> add(link.path(), "as " + quote(first)));
    }

    void addEntries(EntryPath folder, @Nullable EntryName first, @Nullable EntryName end) {
        add(folder, describeEntries(first, end));
    }

    void addWhole(EntryPath path) {
        add(path, "everything");
    }

    static String describeEntries(@Nullable EntryName first, @Nullable EntryName end) {
        return "entries" + (first == null ? "" : " from " + quote(first.bytes()))
                + (end == null ? "" : " before " + quote(end.bytes()));
    }

    EntryPath path() {
        return EntryPath.ROOT.child(name);
    }

    static Metadata metadata(Tree tree) {
        return Metadata.of(MODE, tree.root().metadata().modified());
    }

    long size() {
        return size;
    }

    Iterable<byte[]> lines() {
        return lines::items;
    }

    @Override
    public void close() {
        try (lines) {
            damagedGroups.close();
        }
    }

    private void add(EntryPath path, String what) {
        byte[] line = (quote(path.bytes()) + "\t" + what + "\n").getBytes(UTF_8);
        lines.append(line);
        size += line.length;
    }

    private static String quote(ByteString name) {
        return new String(Json.encode(Spelling.of(name)), UTF_8);
    }
}
