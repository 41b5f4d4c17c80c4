package dev.coffer.remote;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** A limit on one direction, which all transfers of a store share. */
final class Bandwidth {
    /** How much of an idle time may be made up for. */
    private static final long CREDIT_NANOS = 1_000_000_000;

    private static final int SLICES_A_SECOND = 20;

    private final long bytesPerSecond;
    private final Ticker ticker;
    private final AtomicLong paidUntil;
    private final CompletableFuture<Boolean> lifted = new CompletableFuture<>();

    /** Zero is no limit. */
    Bandwidth(long bytesPerSecond, Ticker ticker) {
        this.bytesPerSecond = bytesPerSecond;
        this.ticker = ticker;
        paidUntil = new AtomicLong(ticker.nanos());
    }

    /** So little at a time that no connection falls silent for long while the others have their turn. */
    int slice(int wanted) {
        return bytesPerSecond == 0 ? wanted : (int) Math.min(wanted, Math.ceilDiv(bytesPerSecond, SLICES_A_SECOND));
    }

    /** Waits until these bytes are within the limit. */
    void pay(int bytes) {
        if (bytesPerSecond > 0) {
            long now = ticker.nanos();
            long cost = TimeUnit.SECONDS.toNanos(bytes) / bytesPerSecond;
            long until = paidUntil.updateAndGet(paid -> now + Math.max(paid - now, -CREDIT_NANOS) + cost);
            if (until - now > 0) {
                ticker.pause(Duration.ofNanos(until - now), lifted);
            }
        }
    }

    void lift() {
        lifted.complete(true);
    }
}
