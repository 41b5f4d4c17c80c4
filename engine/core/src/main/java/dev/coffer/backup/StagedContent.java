package dev.coffer.backup;

import dev.coffer.chunk.ChunkId;
import dev.coffer.encoding.Fields;
import dev.coffer.error.LimitException;
import dev.coffer.records.Records;
import dev.coffer.repository.ChunkReader;
import dev.coffer.repository.ChunkWriter;
import dev.coffer.restore.ContentStream;
import dev.coffer.tree.ContentWriter;
import dev.coffer.tree.EntryCodec;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Span;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The bytes of an upload that comes in parts. They lie in packs like any others, so they are encrypted and survive the
 * server. This is small enough for a record: full rows of parts are folded into one.
 *
 * @param folded spans in Base64, each for a row of parts
 * @param recent spans in Base64, one for each later part
 * @param addedBytes what the parts have added to the store
 */
public record StagedContent(List<String> folded, List<String> recent, long size, long addedBytes) {
    public static final StagedContent EMPTY = new StagedContent(List.of(), List.of(), 0, 0);
    /** A reclaim keeps the {@code content} of each record in this list. */
    public static final String HOLDERS = "holders";

    private static final int ROW_PARTS = 100;
    private static final int MAX_ROWS = 1000;

    private record Holder(StagedContent content) {}

    public static void forEachHeld(Records records, Consumer<StagedContent> visitor) {
        records.forEachValue(HOLDERS, Holder.class, holder -> visitor.accept(holder.content()));
    }

    /** For holding a page, with all under it. It cannot be read as content. */
    public static StagedContent ofPage(ChunkId page) {
        return new StagedContent(List.of(), List.of(encode(new Span.Paged(page, 1))), 0, 0);
    }

    /** Adds a part, and makes it durable. */
    public StagedContent plus(ChunkWriter writer, Span part) {
        if (folded.size() == MAX_ROWS) {
            throw new LimitException("An upload may have %d parts. Send larger ones.".formatted(ROW_PARTS * MAX_ROWS));
        }
        List<String> rows = new ArrayList<>(folded);
        List<String> parts = new ArrayList<>(recent);
        parts.add(encode(part));
        if (parts.size() == ROW_PARTS) {
            ContentWriter row = new ContentWriter(writer, EntryPath.ROOT);
            parts.forEach(span -> row.writeStored(decode(span)));
            rows.add(encode(row.finish()));
            parts.clear();
        }
        return new StagedContent(rows, parts, size + part.length(), addedBytes + writer.finish());
    }

    public InputStream open(ChunkReader reader) {
        return new ContentStream(reader, spans());
    }

    public List<Span> spans() {
        return Stream.concat(folded.stream(), recent.stream())
                .map(StagedContent::decode)
                .toList();
    }

    private static String encode(Span span) {
        return Base64.getEncoder().encodeToString(EntryCodec.encode(span));
    }

    private static Span decode(String span) {
        return EntryCodec.decodeSpan(Fields.parse(Base64.getDecoder().decode(span)));
    }
}
