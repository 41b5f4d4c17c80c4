package dev.coffer.repository;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;

/**
 * Holds backups up between two blocks while others wait for the codecs. Else each of them would fill a block and wait with
 * that, long enough for the garbage collector to move it to where only a full collection frees it.
 */
final class Turnstile {
    /** About what filling a block takes. Without this gap, all would pass before the first had one. */
    private static final Duration GAP = Duration.ofMillis(2);

    private final Semaphore blocksEncoding;
    private final Semaphore passing = new Semaphore(1, true);

    Turnstile(Semaphore blocksEncoding) {
        this.blocksEncoding = blocksEncoding;
    }

    /** Call it with no writer's lock held. */
    void pass() {
        if (blocksEncoding.hasQueuedThreads()
                || (passing.hasQueuedThreads() && blocksEncoding.availablePermits() == 0)) {
            passing.acquireUninterruptibly();
            try {
                // In the queue like any block, so that a reclaim which always has one waiting cannot shut backups out.
                blocksEncoding.acquireUninterruptibly();
                blocksEncoding.release();
                LockSupport.parkNanos(GAP.toNanos());
            } finally {
                passing.release();
            }
        }
    }
}
