package dev.coffer.server.http;

import java.util.concurrent.Semaphore;
import org.springframework.http.HttpStatus;

/** Bounds the transfers that hold buffers at one time. Others wait their turn, holding next to nothing. */
public final class Admission {
    private static final int MAX_RUNNING = 128;
    private static final int MAX_WAITING = 2048;

    private final String transfers;
    private final Semaphore running = new Semaphore(MAX_RUNNING, true);
    private final Semaphore admitted = new Semaphore(MAX_RUNNING + MAX_WAITING);

    public Admission(String transfers) {
        this.transfers = transfers;
    }

    /** Waits for a turn, which the caller must end with {@link #leave}. */
    public void enter() {
        enterAfter(() -> {});
    }

    /** The same, after a step during which the caller counts as waiting. */
    public void enterAfter(Runnable step) {
        if (!admitted.tryAcquire()) {
            throw new Refusal(
                    HttpStatus.SERVICE_UNAVAILABLE,
                    "busy",
                    "%d %s are already waiting. Try again later.".formatted(MAX_WAITING, transfers));
        }
        try {
            step.run();
        } catch (RuntimeException | Error e) {
            admitted.release();
            throw e;
        }
        running.acquireUninterruptibly();
    }

    public void leave() {
        running.release();
        admitted.release();
    }
}
