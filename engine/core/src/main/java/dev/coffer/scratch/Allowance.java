package dev.coffer.scratch;

import java.util.concurrent.Semaphore;

/** One user's part of the scratch memory. A little is always granted, so that nobody ever waits for it. */
final class Allowance {
    private static final int FREE_BYTES = 128 << 10;
    private static final int MAX_BYTES = 8 << 20;
    private static final int STEP_BYTES = 128 << 10;

    private final Semaphore shared;
    private long usedBytes;
    private int borrowedBytes;

    Allowance(Semaphore shared) {
        this.shared = shared;
    }

    /** Counts more memory as used. False if the user should now move all that it has to disk. */
    boolean grow(int bytes) {
        usedBytes += bytes;
        while (usedBytes > FREE_BYTES + borrowedBytes) {
            if (borrowedBytes >= MAX_BYTES || !shared.tryAcquire(STEP_BYTES)) {
                return false;
            }
            borrowedBytes += STEP_BYTES;
        }
        return true;
    }

    void release() {
        shared.release(borrowedBytes);
        borrowedBytes = 0;
        usedBytes = 0;
    }
}
