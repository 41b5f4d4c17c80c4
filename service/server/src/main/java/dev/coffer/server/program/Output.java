package dev.coffer.server.program;

import dev.coffer.progress.Progress;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What a program writes, for one reader. It ends only if the program succeeded, so the reader meets the program's own
 * complaint before it can find the data cut. Cancelling ends a read even if some stray process holds the pipe open.
 */
public final class Output extends InputStream {
    private static final int PIECE_BYTES = 64 << 10;
    private static final int PIECES_AHEAD = 16;
    private static final int POLL_MILLIS = 100;

    private final BlockingQueue<ByteBuffer> pieces = new ArrayBlockingQueue<>(PIECES_AHEAD);
    private final Runnable awaitSuccess;
    private final Progress progress;
    private volatile boolean closed;
    private volatile @Nullable IOException failure;
    private ByteBuffer current = ByteBuffer.allocate(0);
    private boolean ended;

    /** Counts {@code bytes} in the progress, and closes the pipe. */
    public Output(InputStream pipe, Runnable awaitSuccess, Progress progress) {
        this.awaitSuccess = awaitSuccess;
        this.progress = progress;
        Thread.ofPlatform().name("output").daemon().start(() -> pump(pipe));
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        if (!current.hasRemaining() && !ended) {
            current = take();
            ended = !current.hasRemaining();
            progress.count("bytes", current.remaining());
        }
        if (ended) {
            awaitSuccess.run();
            IOException broken = failure;
            if (broken != null) {
                throw broken;
            }
            return -1;
        }
        int count = Math.min(length, current.remaining());
        current.get(bytes, offset, count);
        return count;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    /** Returns only if the program succeeded. */
    public void drain() throws IOException {
        transferTo(OutputStream.nullOutputStream());
    }

    @Override
    public void close() {
        closed = true;
    }

    private ByteBuffer take() throws IOException {
        try {
            ByteBuffer piece = null;
            while (piece == null) {
                progress.throwIfCancelled();
                piece = pieces.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
            }
            return piece;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    /** An empty piece marks the end. */
    private void pump(InputStream pipe) {
        byte[] buffer = new byte[PIECE_BYTES];
        try (pipe) {
            for (int count = pipe.read(buffer); count >= 0 && !closed; count = pipe.read(buffer)) {
                if (count > 0) {
                    put(ByteBuffer.wrap(Arrays.copyOf(buffer, count)));
                }
            }
        } catch (IOException e) {
            failure = e;
        } catch (RuntimeException | Error e) {
            failure = new IOException(e);
        }
        put(ByteBuffer.allocate(0));
    }

    private void put(ByteBuffer piece) {
        try {
            boolean taken = false;
            while (!taken && !closed) {
                taken = pieces.offer(piece, POLL_MILLIS, TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException("Nothing interrupts this thread.", e);
        }
    }
}
