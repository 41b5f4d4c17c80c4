package dev.coffer.server.http;

import static java.util.Objects.requireNonNull;

import dev.coffer.concurrent.Background;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.buffer.UnpooledHeapByteBuf;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import org.springframework.http.server.reactive.ServerHttpResponse;
import reactor.core.publisher.Flux;
import reactor.core.publisher.FluxSink;

/** A reply's body, for one blocking writer, who waits while the client is behind. */
public final class ResponseStream extends OutputStream {
    private static final int BUFFER_BYTES = 128 << 10;
    private static final int LIVE_BUFFER_BYTES = 4 << 10;

    /** Writes a whole body, or throws. */
    public interface Producer {
        void writeTo(OutputStream out) throws IOException;
    }

    /** The client left, or stopped reading. */
    private static final class ClientGoneException extends IOException {}

    /** On the heap, so that one which a vanished client leaves behind is mere garbage. Any other is filled again. */
    private final class Lent extends UnpooledHeapByteBuf {
        Lent(byte[] bytes, int length) {
            super(UnpooledByteBufAllocator.DEFAULT, bytes, bytes.length);
            writerIndex(length);
        }

        @Override
        protected void freeArray(byte[] bytes) {
            returned.add(bytes);
        }
    }

    private final Queue<byte[]> returned = new ConcurrentLinkedQueue<>();
    private final ServerHttpResponse response;
    private final LongConsumer sent;
    private final boolean live;
    private final Semaphore wakeUps = new Semaphore(0);
    private final CompletableFuture<FluxSink<DataBuffer>> opened = new CompletableFuture<>();
    private @Nullable CompletableFuture<?> finished;
    private byte[] buffer;
    private int length;

    private ResponseStream(ServerHttpResponse response, LongConsumer sent, boolean live) {
        this.response = response;
        this.sent = sent;
        this.live = live;
        this.buffer = new byte[live ? LIVE_BUFFER_BYTES : BUFFER_BYTES];
    }

    /**
     * Sends what the producer writes. The headers go with the first full buffer, so a failure before it can still be
     * told. The body is ended only if the producer returns; its failure is thrown on, for the connection to be cut.
     */
    public static void send(ServerHttpResponse response, LongConsumer sent, Producer producer) {
        new ResponseStream(response, sent, false).sendAll(producer);
    }

    /** As {@link #send}, but a flush sends what has been written so far. */
    public static void sendLive(ServerHttpResponse response, Producer producer) {
        new ResponseStream(response, bytes -> {}, true).sendAll(producer);
    }

    /** Closes the connection from any thread, without waiting. That frees a writer whose client reads nothing. */
    public static void cut(ServerHttpResponse response) {
        Connections.cut(response).subscribe();
    }

    private void sendAll(Producer producer) {
        try {
            producer.writeTo(this);
            sendBuffer();
            opened.join().complete();
            Background.awaitEnd(requireNonNull(finished));
        } catch (ClientGoneException e) {
            Connections.cut(response).block();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
        while (count > 0) {
            if (length == buffer.length) {
                sendBuffer();
            }
            int taken = Math.min(count, buffer.length - length);
            System.arraycopy(bytes, offset, buffer, length, taken);
            length += taken;
            offset += taken;
            count -= taken;
        }
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void flush() throws IOException {
        if (live && length > 0) {
            sendBuffer();
        }
    }

    private void sendBuffer() throws IOException {
        if (finished == null) {
            finished = response.writeWith(Flux.<DataBuffer>create(
                            sink -> opened.complete(sink.onRequest(count -> wakeUps.release()))))
                    .toFuture()
                    .whenComplete((nothing, failure) -> wakeUps.release());
        }
        FluxSink<DataBuffer> sink = opened.join();
        while (sink.requestedFromDownstream() == 0 || finished.isDone()) {
            if (finished.isDone() || !awaitWakeUp()) {
                throw new ClientGoneException();
            }
        }
        sink.next(((NettyDataBufferFactory) response.bufferFactory()).wrap(new Lent(buffer, length)));
        sent.accept(length);
        int size = buffer.length;
        buffer = Objects.requireNonNullElseGet(returned.poll(), () -> new byte[size]);
        length = 0;
    }

    private boolean awaitWakeUp() {
        try {
            return wakeUps.tryAcquire(RequestStream.MAX_SILENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
