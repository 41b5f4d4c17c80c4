package dev.coffer.compression;

import dev.coffer.error.LimitException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** One decoder's claim on the memory that all decoders share for their windows. A tiny stream may ask for a huge one. */
final class WindowMemory {
    /** What a decoder on the heap may need beside its window. */
    static final int BUFFERS_BYTES = 1 << 20;

    /** The largest window, and room beside it for ordinary ones. */
    private static final Semaphore NATIVE = new Semaphore(Compression.MAX_ZSTD_WINDOW_BYTES + (32 << 20));

    /** The largest window alone, or eight ordinary ones: the heap has no more to spare. */
    private static final Semaphore HEAP = new Semaphore(Compression.MAX_XZ_WINDOW_BYTES + BUFFERS_BYTES);

    private static final ThreadLocal<AtomicInteger> HELD_BY_THREAD = ThreadLocal.withInitial(AtomicInteger::new);

    private final AtomicInteger heldByThread = HELD_BY_THREAD.get();
    private final Semaphore shared;
    private int bytes;

    private WindowMemory(Semaphore shared) {
        this.shared = shared;
    }

    static WindowMemory outsideHeap() {
        return new WindowMemory(NATIVE);
    }

    static WindowMemory onHeap() {
        return new WindowMemory(HEAP);
    }

    /** Waits for room, unless this is one layer of compression inside another, which might wait for itself. */
    void growTo(int windowBytes) {
        if (windowBytes <= bytes) {
            return;
        }
        release();
        if (heldByThread.get() == 0) {
            shared.acquireUninterruptibly(windowBytes);
        } else if (!shared.tryAcquire(windowBytes)) {
            throw new LimitException(
                    "There is no memory free for compression within compression. Compress the data only once.");
        }
        bytes = windowBytes;
        heldByThread.addAndGet(bytes);
    }

    void release() {
        shared.release(bytes);
        heldByThread.addAndGet(-bytes);
        bytes = 0;
    }
}
