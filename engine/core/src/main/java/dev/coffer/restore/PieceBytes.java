package dev.coffer.restore;

import com.google.protobuf.ByteString;
import dev.coffer.tree.Piece;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.commons.io.IOUtils;

/** Turns a piece, and the chunk that was read for it, into the file's bytes. */
final class PieceBytes {
    private static final ByteString ZEROS = ByteString.copyFrom(new byte[64 << 10]);

    private PieceBytes() {}

    /** Only a salvage has such pieces. */
    static boolean isLost(Piece piece, ByteString chunk) {
        return piece.chunk() != null && chunk.isEmpty();
    }

    /** Zeros for a hole, and for what is lost. */
    static Iterator<ByteString> of(Piece piece, ByteString chunk) {
        if (!chunk.isEmpty()) {
            return List.of(chunk.substring(piece.offset(), piece.offset() + (int) piece.length()))
                    .iterator();
        }
        return LongStream.iterate(piece.length(), left -> left > 0, left -> left - ZEROS.size())
                .mapToObj(left -> ZEROS.substring(0, (int) Math.min(left, ZEROS.size())))
                .iterator();
    }

    static void write(Piece piece, ByteString chunk, OutputStream out) throws IOException {
        byte[] buffer = new byte[Math.clamp(piece.length(), 1, IOUtils.DEFAULT_BUFFER_SIZE)];
        for (Iterator<ByteString> parts = of(piece, chunk); parts.hasNext(); ) {
            // ByteString.writeTo would leave a copy of each chunk to the garbage collector.
            IOUtils.copyLarge(parts.next().newInput(), out, buffer);
        }
    }
}
