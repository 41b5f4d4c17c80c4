package dev.coffer.server.upload;

import dev.coffer.server.http.Admission;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives uploads their turns so that idle ones cannot take them all. Most turns are kept for uploads that have shown
 * that they end soon or come fast. Until they have, what they send waits on the disk.
 */
final class WaitingRoom {
    private static final int TURNS_ON_TRUST = 48;
    private static final long HELD_BYTES = 4 << 20;

    /** For the last quarter of those. The beginning says little, since a dump may first wait for its locks. */
    private static final Duration TRICKLE = Duration.ofSeconds(10);

    private final Admission admission = new Admission("uploads");
    private final Semaphore trust = new Semaphore(TURNS_ON_TRUST, true);

    /** The body is null for work that waits for no client. */
    <T> T inTurn(@Nullable HeldBody body, Supplier<T> work) {
        AtomicBoolean trusted = new AtomicBoolean(trust.tryAcquire());
        try {
            admission.enterAfter(() -> {
                if (!trusted.get() && body != null && body.hold(HELD_BYTES).compareTo(TRICKLE) > 0) {
                    trust.acquireUninterruptibly();
                    trusted.set(true);
                }
            });
            try {
                return work.get();
            } finally {
                admission.leave();
            }
        } finally {
            trust.release(trusted.get() ? 1 : 0);
        }
    }
}
