package dev.coffer.concurrent;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A lock that, unlike {@code synchronized} on Java 21, lets a virtual thread block while it holds it. */
public final class Mutex {
    private static final int POLL_MILLIS = 100;

    private final ReentrantLock lock = new ReentrantLock();

    public <T extends @Nullable Object> T get(Supplier<T> work) {
        lock.lock();
        try {
            return work.get();
        } finally {
            lock.unlock();
        }
    }

    /** While it waits, it runs {@code meanwhile} now and then, which may throw to give up. */
    public void run(Runnable meanwhile, Runnable work) {
        try {
            while (!lock.tryLock(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                meanwhile.run();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
        try {
            work.run();
        } finally {
            lock.unlock();
        }
    }

    public boolean isHeld() {
        return lock.isLocked();
    }

    public void run(Runnable work) {
        lock.lock();
        try {
            work.run();
        } finally {
            lock.unlock();
        }
    }
}
