package dev.coffer.server.status;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.encoding.Json;
import dev.coffer.server.auth.Caller;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One client of the event stream. Only its own thread waits for it. */
final class Watcher {
    private static final int MAX_QUEUED = 4096;
    private static final int HEARTBEAT_SECONDS = 15;

    /** The token is checked only when a stream begins. */
    private static final Duration LONGEST = Duration.ofMinutes(5);

    private static final Event WAKE_UP = new Event("", null, caller -> "");

    final Caller caller;
    private final @Nullable String job;
    private final Runnable disconnect;
    private final InstantSource clock;
    private final Instant end;
    private final BlockingQueue<Event> queue = new LinkedBlockingQueue<>(MAX_QUEUED);
    private volatile boolean dropped;

    /** @param job null for all of the caller's */
    Watcher(Caller caller, @Nullable String job, Runnable disconnect, InstantSource clock) {
        this.caller = caller;
        this.job = job;
        this.disconnect = disconnect;
        this.clock = clock;
        this.end = clock.instant().plus(LONGEST);
    }

    /** A client that is too far behind is dropped, which tells it that it has missed something. */
    void offer(Event event) {
        if (!dropped && (job == null || job.equals(event.job())) && event.isVisibleTo(caller) && !queue.offer(event)) {
            drop();
        }
    }

    void drop() {
        dropped = true;
        disconnect.run();
        queue.offer(WAKE_UP);
    }

    void writeTo(OutputStream out) throws IOException {
        out.write("retry: 1000\n\n".getBytes(UTF_8));
        out.flush();
        for (Event event = next(); !dropped && clock.instant().isBefore(end); event = next()) {
            String text = event == null
                    ? ": heartbeat\n\n"
                    : "event: %s\ndata: %s\n\n"
                            .formatted(
                                    event.name(),
                                    new String(Json.encode(event.data().apply(caller)), UTF_8));
            out.write(text.getBytes(UTF_8));
            if (queue.isEmpty()) {
                out.flush();
            }
        }
    }

    private @Nullable Event next() throws InterruptedIOException {
        try {
            return queue.poll(HEARTBEAT_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }
}
