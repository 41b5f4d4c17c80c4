package dev.coffer.restore;

import com.google.protobuf.ByteString;
import dev.coffer.repository.ChunkReader;
import dev.coffer.repository.ReadAhead;
import dev.coffer.tree.Piece;
import dev.coffer.tree.PieceCursor;
import dev.coffer.tree.Span;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;

/** Writes a range of one file to a stream. */
public final class FileRestore {
    private static final byte[] ZEROS = new byte[64 << 10];

    private FileRestore() {}

    public static void copy(ChunkReader reader, Span content, long offset, long length, OutputStream out)
            throws IOException {
        PieceCursor plan = new PieceCursor(reader, content, offset, length);
        try (ReadAhead<Piece> pieces = reader.readAhead(plan, piece -> Optional.ofNullable(piece.chunk()))) {
            while (pieces.hasNext()) {
                ReadAhead.Step<Piece> step = pieces.next();
                write(step.planned(), step.chunk(), out);
            }
        }
    }

    static void write(Piece piece, ByteString chunk, OutputStream out) throws IOException {
        if (piece.chunk() != null) {
            chunk.substring(piece.offset(), piece.offset() + (int) piece.length())
                    .writeTo(out);
            return;
        }
        for (long left = piece.length(); left > 0; left -= ZEROS.length) {
            out.write(ZEROS, 0, (int) Math.min(left, ZEROS.length));
        }
    }
}
