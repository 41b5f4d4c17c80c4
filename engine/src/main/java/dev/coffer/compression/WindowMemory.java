package dev.coffer.compression;

import dev.coffer.error.LimitException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** One decoder's claim on the memory that all decoders share for their windows. A tiny stream may ask for a huge one. */
final class WindowMemory {
    /** The largest window, and room beside it for ordinary ones. */
    private static final int SHARED_BYTES = Compression.MAX_ZSTD_WINDOW_BYTES + (32 << 20);

    private static final Semaphore SHARED = new Semaphore(SHARED_BYTES);
    private static final ThreadLocal<AtomicInteger> HELD_BY_THREAD = ThreadLocal.withInitial(AtomicInteger::new);

    private final AtomicInteger heldByThread = HELD_BY_THREAD.get();
    private int bytes;

    /** Waits for room, unless this is one layer of compression inside another, which might wait for itself. */
    void growTo(int windowBytes) {
        if (windowBytes <= bytes) {
            return;
        }
        release();
        if (heldByThread.get() == 0) {
            SHARED.acquireUninterruptibly(windowBytes);
        } else if (!SHARED.tryAcquire(windowBytes)) {
            throw new LimitException(
                    "There is no memory free for compression within compression. Compress the data only once.");
        }
        bytes = windowBytes;
        heldByThread.addAndGet(bytes);
    }

    void release() {
        SHARED.release(bytes);
        heldByThread.addAndGet(-bytes);
        bytes = 0;
    }
}
