package dev.coffer.backup;

import com.google.protobuf.ByteString;
import dev.coffer.encoding.FieldWriter;
import dev.coffer.encoding.Fields;
import dev.coffer.repository.ChunkWriter;
import dev.coffer.tree.Body;
import dev.coffer.tree.ContentWriter;
import dev.coffer.tree.Entry;
import dev.coffer.tree.EntryCodec;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.HardLinks;
import dev.coffer.tree.Metadata;
import dev.coffer.tree.TreeWriter;

/**
 * An entry while it is being sorted.
 *
 * @param content the bytes of a small file that is not yet chunked, which stand in for the body; else empty
 * @param firstLink the path by which its inode came first, if it has other names; else empty
 */
record PendingEntry(Metadata metadata, Body body, ByteString content, ByteString firstLink) {
    private static final int ENTRY = 1;
    private static final int CONTENT = 2;
    private static final int FIRST_LINK = 3;

    /** The real name is in the row's key. */
    private static final EntryName ANY_NAME = EntryName.of("-");

    static PendingEntry decode(byte[] encoded) {
        Fields fields = Fields.parse(encoded);
        Entry entry = EntryCodec.decode(fields.structure(ENTRY));
        return new PendingEntry(entry.metadata(), entry.body(), fields.bytes(CONTENT), fields.bytes(FIRST_LINK));
    }

    byte[] encode() {
        return new FieldWriter()
                .bytes(ENTRY, EntryCodec.encode(new Entry(ANY_NAME, metadata, body)))
                .bytes(CONTENT, content)
                .bytes(FIRST_LINK, firstLink)
                .toBytes();
    }

    PendingEntry linkedFrom(EntryPath first) {
        return new PendingEntry(metadata, body, content, first.bytes());
    }

    void addTo(TreeWriter tree, EntryPath path, ChunkWriter writer) {
        Body stored = body;
        if (!content.isEmpty()) {
            ContentWriter file = new ContentWriter(writer, path);
            file.write(content.toByteArray(), 0, content.size());
            stored = new Body.RegularFile(file.finish());
        }
        tree.add(
                path,
                firstLink.isEmpty() ? metadata : HardLinks.grouped(EntryPath.parse(firstLink), metadata, stored),
                stored);
    }
}
