package dev.coffer.remote.cloud;

import dev.coffer.error.UnavailableException;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Ends a call in which no byte has moved for too long. The SDKs' own timeouts either miss an upload that is stuck, or end
 * one that is only slow.
 *
 * @param threads run the calls, and are interrupted to end them
 */
public record Watchdog(Duration stall, String location, ThreadFactory threads) {
    /** The work of one request, which passes what it transfers through the pulse. */
    public interface Call<T> {
        T run(Pulse pulse) throws IOException;
    }

    /** Throws what the call throws, or an {@link UnavailableException} once it has been given up. */
    public <T> T watch(Call<T> call) throws IOException {
        Pulse pulse = new Pulse();
        FutureTask<T> task = new FutureTask<>(() -> call.run(pulse));
        threads.newThread(task).start();
        try {
            return await(task, pulse);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnavailableException("A call to " + location + " was interrupted.", e);
        } catch (ExecutionException e) {
            switch (e.getCause()) {
                case IOException failure -> throw failure;
                case RuntimeException failure -> throw failure;
                case null, default -> throw new IllegalStateException(e);
            }
        } finally {
            task.cancel(true);
        }
    }

    private <T> T await(Future<T> task, Pulse pulse) throws InterruptedException, ExecutionException {
        while (true) {
            try {
                return task.get(stall.minus(pulse.silence()).toNanos(), TimeUnit.NANOSECONDS);
            } catch (TimeoutException e) {
                if (pulse.silence().compareTo(stall) >= 0) {
                    throw new UnavailableException(location + " was silent for " + stall.toSeconds() + " s.", e);
                }
            }
        }
    }
}
