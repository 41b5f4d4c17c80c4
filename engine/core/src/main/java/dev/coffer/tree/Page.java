package dev.coffer.tree;

import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkKind;
import dev.coffer.encoding.Fields;
import dev.coffer.error.DamagedException;
import dev.coffer.repository.ChunkReader;
import java.util.List;

/** One page, decoded. Only one of its lists has items. */
public record Page(List<Entry> entries, List<Branch> branches, List<Span> spans) {
    static final int ENTRY = 1;
    static final int BRANCH = 2;
    static final int SPAN = 3;
    private static final int MAX_DEPTH = 16;

    /** Reads a page that lies {@code depth} pages below the top one of its file or directory. */
    public static Page read(ChunkReader reader, ChunkId id, int depth) {
        if (depth >= MAX_DEPTH) {
            throw new DamagedException("Pages are stacked more than " + MAX_DEPTH + " deep.");
        }
        Fields fields = Fields.parse(reader.read(ChunkKind.PAGE, id));
        return new Page(
                fields.repeated(ENTRY, EntryCodec::decode),
                fields.repeated(BRANCH, Branch::decode),
                fields.repeated(SPAN, EntryCodec::decodeSpan));
    }
}
