package dev.coffer.server.http;

import static java.util.Objects.requireNonNull;

import dev.coffer.error.CofferException;
import dev.coffer.error.IncompleteInputException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscription;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.server.reactive.ServerHttpRequest;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Signal;

/**
 * A request's body, for one blocking reader. It ends only if the whole body came: a client that leaves is a failure,
 * and stays one. The first read asks for the body, which sends {@code 100 Continue}.
 */
public final class RequestStream extends InputStream {
    /** pg_dump can be silent for a long time, while it waits for a lock. */
    static final Duration MAX_SILENCE = Duration.ofHours(1);

    private static final int BUFFERS_AHEAD = 6;

    private final ServerHttpRequest request;
    private final LongPredicate isWhole;
    private final BlockingQueue<Signal<DataBuffer>> arrived = new LinkedBlockingQueue<>();
    private final BaseSubscriber<Signal<DataBuffer>> subscriber = new BaseSubscriber<>() {
        @Override
        protected void hookOnSubscribe(Subscription subscription) {
            request(BUFFERS_AHEAD);
        }

        @Override
        protected void hookOnNext(Signal<DataBuffer> signal) {
            arrived.add(signal);
            if (closed) {
                releaseArrived();
            }
        }
    };
    private volatile boolean closed;
    private @Nullable Signal<DataBuffer> current;
    private int buffersTaken;
    private long bytesRead;

    public RequestStream(ServerHttpRequest request) {
        this.request = request;
        this.isWhole = BodyEndWatcher.of(request);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
        if (length == 0) {
            return 0;
        }
        DataBuffer buffer = readableBuffer();
        if (buffer == null) {
            return -1;
        }
        int count = Math.min(length, buffer.readableByteCount());
        buffer.read(bytes, offset, count);
        bytesRead += count;
        return count;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    /** Makes the reader fail once it has read what has arrived. Any thread may call this. */
    public void abort(String reason) {
        arrived.add(Signal.error(new IncompleteInputException(reason)));
    }

    @Override
    public void close() {
        closed = true;
        subscriber.dispose();
        moveTo(Signal.error(new IllegalStateException("The body was closed.")));
        releaseArrived();
    }

    private @Nullable DataBuffer readableBuffer() {
        if (current == null) {
            request.getBody().materialize().subscribe(subscriber);
            moveTo(awaitSignal());
        }
        while (true) {
            Signal<DataBuffer> signal = requireNonNull(current);
            DataBuffer buffer = signal.get();
            if (buffer == null) {
                checkWhole(signal);
                return null;
            }
            if (buffer.readableByteCount() > 0) {
                return buffer;
            }
            if (++buffersTaken % (BUFFERS_AHEAD / 2) == 0) {
                subscriber.request(BUFFERS_AHEAD / 2);
            }
            moveTo(awaitSignal());
        }
    }

    private void checkWhole(Signal<DataBuffer> end) {

        if (end.getThrowable() instanceof CofferException known) {
            throw known;
        }
        if (end.isOnError() || !isWhole.test(bytesRead)) {
            throw new IncompleteInputException(
                    "The request broke off after " + bytesRead + " bytes, so it made no snapshot. Send it again.");
        }
    }

    private Signal<DataBuffer> awaitSignal() {
        try {
            return Objects.requireNonNullElseGet(
                    arrived.poll(MAX_SILENCE.toSeconds(), TimeUnit.SECONDS),
                    () -> Signal.error(new IncompleteInputException("The request sent nothing for "
                            + MAX_SILENCE.toMinutes() + " minutes, so it was given up.")));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Signal.error(e);
        }
    }

    private void moveTo(Signal<DataBuffer> next) {
        if (current != null) {
            DataBufferUtils.release(current.get());
        }
        current = next;
    }

    private void releaseArrived() {
        for (Signal<DataBuffer> signal = arrived.poll(); signal != null; signal = arrived.poll()) {
            DataBufferUtils.release(signal.get());
        }
    }
}
