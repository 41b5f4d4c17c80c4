package dev.coffer.scan;

import com.google.protobuf.ByteString;
import dev.coffer.cache.FileCache;
import dev.coffer.chunk.ChunkSink;
import dev.coffer.encoding.Fields;
import dev.coffer.files.FileException;
import dev.coffer.files.Status;
import dev.coffer.scratch.Scratch;
import dev.coffer.scratch.SpillMap;
import dev.coffer.tree.Body;
import dev.coffer.tree.Entry;
import dev.coffer.tree.EntryCodec;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.HardLinks;
import dev.coffer.tree.Metadata;
import dev.coffer.tree.TreeWriter;
import java.util.Optional;

/** Takes entries in the order of their paths, stores what is new of them, and makes the tree. For one thread. */
final class Assembler implements AutoCloseable {
    private final TreeWriter tree;
    private final ContentReader contents;
    private final ScanReport report;
    /** For each inode with several names, the entry of its first. */
    private final SpillMap linked;

    Assembler(ChunkSink writer, ContentReader contents, Scratch scratch, ScanReport report) {
        this.tree = new TreeWriter(writer);
        this.contents = contents;
        this.report = report;
        this.linked = scratch.newMap();
    }

    void addFolder(Listing listing) {
        tree.add(listing.path(), listing.metadata(), Body.Directory.EMPTY);
        if (!listing.path().equals(EntryPath.ROOT)) {
            report.added(Body.Directory.EMPTY);
        }
    }

    void add(Listing parent, FileCache.Shelf shelf, EntryName name, Finding finding) {
        EntryPath path = parent.path().child(name);
        switch (finding) {
            case Finding.Nothing nothing -> {}
            case Finding.Complete complete -> add(path, complete);
            case Finding.Loaded loaded -> add(path, contents.store(shelf, path, loaded));
            case Finding.Unread unread -> {
                try {
                    if (!addAsLink(path, unread.status())) {
                        add(path, contents.read(parent.folder(), shelf, path));
                    }
                } catch (FileException e) {
                    report.failed(path, e);
                }
            }
        }
    }

    TreeWriter.Top finish() {
        return tree.finish();
    }

    @Override
    public void close() {
        linked.close();
    }

    private void add(EntryPath path, Finding.Complete entry) {
        if (addAsLink(path, entry.status())) {
            return;
        }
        Metadata metadata = entry.metadata();
        if (entry.status().links() > 1) {
            metadata = HardLinks.grouped(path, metadata);
            linked.put(
                    key(entry.status()),
                    ByteString.copyFrom(EntryCodec.encode(new Entry(path.names().getLast(), metadata, entry.body()))));
        }
        add(path, metadata, entry.body());
    }

    private boolean addAsLink(EntryPath path, Status status) {
        Optional<Entry> first = status.links() > 1
                ? linked.get(key(status)).map(bytes -> EntryCodec.decode(Fields.parse(bytes.toByteArray())))
                : Optional.empty();
        first.ifPresent(entry -> add(path, entry.metadata(), entry.body()));
        return first.isPresent();
    }

    private void add(EntryPath path, Metadata metadata, Body body) {
        tree.add(path, metadata, body);
        report.added(body);
    }

    /** With the times, since an inode's number may go to another file while the scan runs. */
    private static ByteString key(Status status) {
        return status.identity().bytes().concat(ByteString.copyFrom(KnownFiles.signature(status, 0)));
    }
}
