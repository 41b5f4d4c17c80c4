package dev.coffer.server.upload;

import dev.coffer.scratch.Scratch;
import dev.coffer.scratch.Spool;
import dev.coffer.server.http.RequestStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** An upload's body, whose coming bytes can be made to wait in a sealed file. For one thread. */
final class HeldBody extends InputStream {
    private final RequestStream source;
    private final Scratch scratch;
    private @Nullable Spool spool;
    private Iterator<byte[]> held = Collections.emptyIterator();
    private InputStream piece = InputStream.nullInputStream();

    HeldBody(RequestStream source, Scratch scratch) {
        this.source = source;
        this.scratch = scratch;
    }

    /**
     * Returns when so many more bytes have come, or the body has ended in any way. It takes next to no memory.
     *
     * @return how long the last quarter of them took; zero if there is nothing left to wait for
     */
    Duration hold(long bytes) {
        if (held.hasNext()) {
            return Duration.ZERO;
        }
        close();
        Spool filling = scratch.newSpool();
        spool = filling;
        boolean goesOn = fill(filling, bytes * 3 / 4);
        long start = System.nanoTime();
        goesOn = goesOn && fill(filling, bytes / 4);
        held = filling.items();
        return goesOn ? Duration.ofNanos(System.nanoTime() - start) : Duration.ZERO;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        if (piece.available() == 0 && held.hasNext()) {
            piece = new ByteArrayInputStream(held.next());
        }
        return (piece.available() > 0 ? piece : source).read(bytes, offset, length);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    /** Leaves the request open. */
    @Override
    public void close() {
        if (spool != null) {
            spool.close();
        }
    }

    /** False if the body has ended first. */
    private boolean fill(Spool filling, long bytes) {
        for (long count = 0; count < bytes; ) {
            int length = holdPiece(filling);
            if (length == 0) {
                return false;
            }
            count += length;
        }
        return true;
    }

    /** Apart from the loop, so that no piece stays in memory during the wait for the next. */
    private int holdPiece(Spool filling) {
        byte[] bytes = source.readPiece();
        if (bytes.length > 0) {
            filling.append(bytes);
        }
        return bytes.length;
    }
}
