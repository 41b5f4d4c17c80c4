package dev.coffer.tree;

import com.google.protobuf.ByteString;
import dev.coffer.chunk.AnchorHasher;
import dev.coffer.chunk.ChunkSink;
import dev.coffer.chunk.Chunker;
import java.io.OutputStream;
import java.util.Arrays;

/** Writes one file's content. For one thread. */
public final class ContentWriter extends OutputStream {
    private static final byte[] ZEROS = new byte[Chunker.MAX_BYTES];

    private static final PageStack.Sort<Span> SPANS = new PageStack.Sort<>(
            Page.SPAN,
            EntryCodec::encode,
            // Lengths follow the content as ids do. But a client has other ids, and must cut the same pages.
            Span::length,
            (page, spans) ->
                    new Span.Paged(page, spans.stream().mapToLong(Span::length).sum()));

    private final ChunkSink writer;
    private final ByteString path;
    private final Chunker chunker;
    private final PageStack<Span> spans;
    private boolean atStart = true;
    private long pendingZeros;

    /** The path only helps to find the file's earlier version. */
    public ContentWriter(ChunkSink writer, EntryPath path) {
        this.writer = writer;
        this.path = path.bytes();
        this.spans = new PageStack<>(writer, SPANS);
        this.chunker = writer.newChunker(this::add);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        chunker.write(bytes, offset, length);
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    /** Adds zeros without going through them. */
    public void writeHole(long length) {
        if (length > 0) {
            chunker.cut(false);
            pendingZeros += length;
        }
    }

    /** Adds content that is in the repository already. */
    public void writeStored(Span span) {
        chunker.cut(false);
        addPendingZeros();
        spans.add(span);
    }

    public Span finish() {
        chunker.cut(true);
        addPendingZeros();
        return spans.finish().orElse(Span.EMPTY);
    }

    private void add(byte[] chunk, boolean last) {
        if (Arrays.equals(chunk, 0, chunk.length, ZEROS, 0, chunk.length)) {
            pendingZeros += chunk.length;
            return;
        }
        addPendingZeros();
        spans.add(new Span.Data(writer.putData(chunk, new AnchorHasher.Place(path, atStart, last)), chunk.length));
        atStart = false;
    }

    private void addPendingZeros() {
        if (pendingZeros > 0) {
            spans.add(new Span.Zeros(pendingZeros));
            pendingZeros = 0;
        }
    }
}
