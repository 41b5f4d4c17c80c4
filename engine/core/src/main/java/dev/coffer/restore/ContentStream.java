package dev.coffer.restore;

import com.google.protobuf.ByteString;
import dev.coffer.chunk.ReadAhead;
import dev.coffer.repository.ChunkReader;
import dev.coffer.scratch.Lookahead;
import dev.coffer.tree.Piece;
import dev.coffer.tree.PieceCursor;
import dev.coffer.tree.Span;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads spans one after the other, as one stream. For one thread. */
public final class ContentStream extends InputStream {
    private final ReadAhead<Piece> pieces;
    private Iterator<ByteString> ofPiece = Collections.emptyIterator();
    private InputStream current = InputStream.nullInputStream();

    public ContentStream(ChunkReader reader, List<Span> spans) {
        Iterator<Span> rest = spans.iterator();
        Iterator<Piece> plan = new Lookahead<>() {
            private Iterator<Piece> ofSpan = Collections.emptyIterator();

            @Override
            protected @Nullable Piece find() {
                while (!ofSpan.hasNext() && rest.hasNext()) {
                    Span span = rest.next();
                    ofSpan = new PieceCursor(reader, span, 0, span.length());
                }
                return ofSpan.hasNext() ? ofSpan.next() : null;
            }
        };
        pieces = reader.readAhead(plan, piece -> Optional.ofNullable(piece.chunk()));
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = current.read(bytes, offset, length);
        while (count < 0 && (ofPiece.hasNext() || pieces.hasNext())) {
            if (ofPiece.hasNext()) {
                current = ofPiece.next().newInput();
                count = current.read(bytes, offset, length);
            } else {
                ReadAhead.Step<Piece> step = pieces.next();
                ofPiece = PieceBytes.of(step.planned(), step.chunk());
            }
        }
        return count;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public void close() {
        pieces.close();
    }
}
