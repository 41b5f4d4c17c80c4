package dev.coffer.remote;

import dev.coffer.error.UnavailableException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Time that only runs forward, whatever is done to the clock of this machine or of the store. */
public class Ticker {
    public long nanos() {
        return System.nanoTime();
    }

    /** Lets time pass, unless the event comes first. */
    public void pause(Duration time, Future<?> unless) {
        var unused = await(unless, time);
    }

    final Duration since(long nanos) {
        return Duration.ofNanos(nanos() - nanos);
    }

    /** Whether the work has ended, in any way. */
    static boolean await(Future<?> work, Duration atMost) {
        try {
            work.get(atMost.toNanos(), TimeUnit.NANOSECONDS);
            return true;
        } catch (ExecutionException | TimeoutException e) {
            return work.isDone();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnavailableException("The wait for the store was interrupted.", e);
        }
    }
}
