package dev.coffer.remote;

import dev.coffer.concurrent.Background;
import dev.coffer.error.UnavailableException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOSupplier;

/** One try at a call. It has a thread of its own, so that it can be broken off without interrupting the caller. */
final class Attempt {
    private static final Duration POLL = Duration.ofMillis(200);

    private final Ticker ticker;
    private long movedAt;
    private int excused;
    private boolean brokenOff;

    Attempt(Ticker ticker) {
        this.ticker = ticker;
        movedAt = ticker.nanos();
    }

    /** Throws an {@link UnavailableException} once the work has stood still for longer than it may just then. */
    <T> T run(Supplier<T> work, Supplier<Duration> mayStandStill, String location) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Thread thread = Thread.startVirtualThread(() -> {
            try {
                result.complete(work.get());
            } catch (RuntimeException | Error e) {
                result.completeExceptionally(e);
            }
        });
        try {
            while (!Ticker.await(result, POLL)) {
                Duration limit = mayStandStill.get();
                if (stillness().compareTo(limit) > 0) {
                    throw new UnavailableException(
                            "Nothing moved to or from %s for %d s.".formatted(location, limit.toSeconds()), null);
                }
            }
            return Background.await(result);
        } finally {
            if (!result.isDone()) {
                breakOff(thread);
            }
        }
    }

    /** A step on our own side: its time is no stall, and no interrupt can close a channel that it shares with others. */
    <T> T excuse(IOSupplier<T> step) throws IOException {
        enter();
        try {
            return step.get();
        } finally {
            leave();
        }
    }

    private synchronized void enter() throws InterruptedIOException {
        if (brokenOff) {
            throw new InterruptedIOException("the upload was broken off");
        }
        excused++;
    }

    private synchronized void leave() {
        excused--;
        movedAt = ticker.nanos();
    }

    private synchronized Duration stillness() {
        return excused > 0 ? Duration.ZERO : ticker.since(movedAt);
    }

    private synchronized void breakOff(Thread thread) {
        brokenOff = true;
        if (excused == 0) {
            thread.interrupt();
        }
    }
}
