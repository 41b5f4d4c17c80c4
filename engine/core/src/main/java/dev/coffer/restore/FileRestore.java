package dev.coffer.restore;

import dev.coffer.chunk.ContentSource;
import dev.coffer.chunk.ReadAhead;
import dev.coffer.tree.Piece;
import dev.coffer.tree.PieceCursor;
import dev.coffer.tree.Span;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;

/** Writes a range of one file to a stream. */
public final class FileRestore {

    private FileRestore() {}

    public static void copy(ContentSource reader, Span content, long offset, long length, OutputStream out)
            throws IOException {
        PieceCursor plan = new PieceCursor(reader, content, offset, length);
        try (ReadAhead<Piece> pieces = reader.readAhead(plan, piece -> Optional.ofNullable(piece.chunk()))) {
            while (pieces.hasNext()) {
                ReadAhead.Step<Piece> step = pieces.next();
                PieceBytes.write(step.planned(), step.chunk(), out);
            }
        }
    }
}
