package dev.coffer.remote.sftp;

import static org.apache.sshd.sftp.common.SftpConstants.SFTP_V3;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FXP_VERSION;

import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;
import org.apache.sshd.sftp.client.SftpErrorDataHandler;
import org.apache.sshd.sftp.client.SftpVersionSelector;
import org.apache.sshd.sftp.client.impl.DefaultSftpClient;

/**
 * Carries the requests of many threads, none of which waits for an answer before the next is sent. The library opens
 * it and cuts the answers apart. Its own calls are not used: each takes a round trip, and they wait inside {@code
 * synchronized}.
 */
final class Channel extends DefaultSftpClient {
    private static final int LOOKS_PER_STALL = 4;

    /** How many calls use it at this moment. */
    final AtomicInteger calls = new AtomicInteger();

    private final Duration stall;
    private final Map<Integer, CompletableFuture<Reply>> unanswered = new ConcurrentHashMap<>();
    private final AtomicInteger lastId = new AtomicInteger();
    private final ReentrantLock sending = new ReentrantLock(true);
    private CompletableFuture<Boolean> lastSent = CompletableFuture.completedFuture(true);

    /** When the last answer came, or the first request went that is owed one. */
    private volatile long silentSinceNanos;

    /** A request that is on its way. Its answer need not be awaited. */
    interface Asked {
        Reply reply() throws IOException;
    }

    Channel(ClientSession session, Duration stall) throws IOException {
        super(session, SftpVersionSelector.fixedVersionSelector(SFTP_V3), SftpErrorDataHandler.EMPTY);
        this.stall = stall;
        getClientChannel()
                .addCloseFutureListener(closed -> unanswered
                        .values()
                        .forEach(answer -> answer.completeExceptionally(new EOFException("The connection broke."))));
    }

    boolean offers(String extension) {
        return getServerExtensions().containsKey(extension);
    }

    /** Sends a request, whose fields are strings, byte arrays, ints and longs. */
    Asked ask(int type, Object... fields) throws IOException {
        int id = lastId.incrementAndGet();
        Buffer packet = encode(type, id, fields);
        CompletableFuture<Reply> answer = new CompletableFuture<>();
        sending.lock();
        try {
            await(lastSent);
            CompletableFuture<Boolean> sent = new CompletableFuture<>();
            if (unanswered.isEmpty()) {
                silentSinceNanos = System.nanoTime();
            }
            unanswered.put(id, answer);
            getClientChannel().getAsyncIn().writeBuffer(packet).addListener(write -> {
                if (!write.isWritten()) {
                    getClientSession().close(true);
                }
                sent.complete(true);
            });
            lastSent = sent;
        } finally {
            sending.unlock();
        }
        return () -> await(answer);
    }

    /** Sends a request that tidies up, even for a thread that was interrupted, and does not wait. */
    void tell(int type, Object... fields) {
        Thread.startVirtualThread(() -> {
            try {
                ask(type, fields);
            } catch (IOException e) {
                // The connection is gone, and its handles with it.
            }
        });
    }

    /** It holds for the next caller too if the one who waited has given up. */
    boolean hasStalled() {
        return !unanswered.isEmpty() && System.nanoTime() - silentSinceNanos >= stall.toNanos();
    }

    @Override
    protected void process(Buffer packet) throws IOException {
        Buffer copy = new ByteArrayBuffer(packet.getCompactData());
        copy.rpos(Integer.BYTES);
        int type = copy.getUByte();
        if (type == SSH_FXP_VERSION) {
            super.process(packet);
            return;
        }
        silentSinceNanos = System.nanoTime();
        CompletableFuture<Reply> answer = unanswered.remove(copy.getInt());
        if (answer != null) {
            answer.complete(new Reply(type, copy));
        }
    }

    /** Waits for as long as any request is answered, since others may be ahead. Silence ends the whole connection. */
    private <T> T await(CompletableFuture<T> step) throws IOException {
        while (true) {
            try {
                return step.get(stall.toNanos() / LOOKS_PER_STALL, TimeUnit.NANOSECONDS);
            } catch (TimeoutException e) {
                if (hasStalled() || !isOpen()) {
                    getClientSession().close(true);
                    throw new SocketTimeoutException("It was silent for " + stall.toSeconds() + " seconds.");
                }
            } catch (ExecutionException e) {
                throw new IOException(e.getCause());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException();
            }
        }
    }

    private static Buffer encode(int type, int id, Object[] fields) {
        Buffer packet = new ByteArrayBuffer();
        packet.putInt(0);
        packet.putByte((byte) type);
        packet.putInt(id);
        for (Object field : fields) {
            switch (field) {
                case String text -> packet.putString(text);
                case byte[] bytes -> packet.putBytes(bytes);
                case Integer number -> packet.putInt(number);
                case Long number -> packet.putLong(number);
                default -> throw new IllegalArgumentException("Not a field: " + field.getClass());
            }
        }
        ByteBuffer.wrap(packet.array()).putInt(packet.available() - Integer.BYTES);
        return packet;
    }
}
