package dev.coffer.server.upload;

import dev.coffer.server.http.Admission;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives uploads their turns so that idle ones cannot take them all. Most turns are kept for uploads that have shown
 * that they have something to send. Until they have, what they send waits on the disk.
 */
final class WaitingRoom {
    private static final int TURNS_ON_TRUST = 48;
    private static final long CONVINCING_BYTES = 4 << 20;

    private final Admission admission = new Admission("uploads");
    private final Semaphore trust = new Semaphore(TURNS_ON_TRUST);

    /** The body is null for work that waits for no client. */
    <T> T inTurn(@Nullable HeldBody body, Supplier<T> work) {
        boolean trusted = trust.tryAcquire();
        try {
            admission.enterAfter(() -> {
                if (!trusted && body != null) {
                    body.hold(CONVINCING_BYTES);
                }
            });
            try {
                return work.get();
            } finally {
                admission.leave();
            }
        } finally {
            trust.release(trusted ? 1 : 0);
        }
    }
}
