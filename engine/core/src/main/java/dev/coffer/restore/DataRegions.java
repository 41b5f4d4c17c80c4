package dev.coffer.restore;

import dev.coffer.archive.Region;
import dev.coffer.archive.TarHeader;
import dev.coffer.scratch.Lookahead;
import dev.coffer.tree.Piece;
import dev.coffer.tree.Span;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The stretches of a file that a sparse tar entry holds. If the file ends in a hole, the last is empty. */
final class DataRegions extends Lookahead<Region> {
    /** A shorter run of zeros would be no hole on any disk. */
    private static final int MIN_HOLE_BYTES = 4 << 10;

    private final Iterator<Piece> pieces;
    private final long size;
    private long position;
    private long regionStart;
    private boolean ended;

    DataRegions(Reading reading, Span content) {
        this.size = content.length();
        this.pieces = reading.pieces(content);
    }

    static boolean hasHoles(Reading reading, Span content) {
        return new DataRegions(reading, content).next().length() < content.length();
    }

    /** The part of a piece that the tar leaves out. GNU tar reads each region from whole blocks. */
    static long holeBytes(Piece piece, long position, long fileSize) {
        long end = position + piece.length();
        long holeEnd = end == fileSize ? end : end - end % TarHeader.BYTES;
        long bytes = holeEnd - holeStart(position);
        return piece.chunk() == null && bytes >= MIN_HOLE_BYTES ? bytes : 0;
    }

    @Override
    protected @Nullable Region find() {
        while (pieces.hasNext()) {
            Piece piece = pieces.next();
            long holeBytes = holeBytes(piece, position, size);
            Region before = new Region(regionStart, holeStart(position) - regionStart);
            position += piece.length();
            if (holeBytes > 0) {
                regionStart = before.end() + holeBytes;
                if (before.length() > 0) {
                    return before;
                }
            }
        }
        if (ended) {
            return null;
        }
        ended = true;
        return new Region(regionStart, size - regionStart);
    }

    private static long holeStart(long position) {
        return position + TarHeader.padding(position);
    }
}
