package dev.coffer.compression;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A request body: it comes in pieces, may fail once at its end, and rejects the calls that nobody may make. */
public final class NetworkStream extends InputStream {
    private final ByteArrayInputStream bytes;
    private final int pieceBytes;
    private Exception failure;
    private int smallestRequest = Integer.MAX_VALUE;
    private boolean ended;

    public NetworkStream(byte[] bytes, int pieceBytes) {
        this.bytes = new ByteArrayInputStream(bytes);
        this.pieceBytes = pieceBytes;
    }

    public NetworkStream thenFailing(Exception failure) {
        this.failure = failure;
        return this;
    }

    public boolean wasReadToItsEnd() {
        return ended;
    }

    public int smallestRequest() {
        return smallestRequest;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        smallestRequest = Math.min(smallestRequest, length);
        int count = bytes.read(target, offset, Math.min(length, pieceBytes));
        if (count < 0 && failure != null) {
            Exception once = failure;
            failure = null;
            if (once instanceof IOException checked) {
                throw checked;
            }
            throw (RuntimeException) once;
        }
        ended = count < 0;
        return count;
    }

    @Override
    public int read() {
        throw new AssertionError("read a single byte");
    }

    @Override
    public int available() {
        throw new AssertionError("asked what is available");
    }

    @Override
    public long skip(long count) {
        throw new AssertionError("skipped");
    }

    @Override
    public void close() {
        throw new AssertionError("closed");
    }
}
