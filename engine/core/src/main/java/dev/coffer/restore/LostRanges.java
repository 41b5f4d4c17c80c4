package dev.coffer.restore;

import com.google.protobuf.ByteString;
import dev.coffer.tree.Piece;
import java.util.function.Consumer;

/** Joins the lost pieces of one file into ranges. For one thread. */
final class LostRanges {
    private final Consumer<String> sink;
    private long position;
    private long start = -1;
    private long bytes;

    /** The sink gets each range as its first and its last byte, such as {@code 0-65535}. */
    LostRanges(Consumer<String> sink) {
        this.sink = sink;
    }

    /** Takes all of the file's pieces, in order. */
    void add(Piece piece, ByteString chunk) {
        if (PieceBytes.isLost(piece, chunk)) {
            start = start < 0 ? position : start;
            bytes += piece.length();
        } else {
            endRange();
        }
        position += piece.length();
    }

    /** Returns how many bytes are lost. */
    long finish() {
        endRange();
        return bytes;
    }

    private void endRange() {
        if (start >= 0) {
            sink.accept(start + "-" + (position - 1));
            start = -1;
        }
    }
}
