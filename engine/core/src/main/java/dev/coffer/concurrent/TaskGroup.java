package dev.coffer.concurrent;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/** Tasks on virtual threads that succeed or fail together. A semaphore, which groups may share, bounds them. */
public final class TaskGroup implements AutoCloseable {
    private final Semaphore slots;
    private final Map<Thread, CompletableFuture<Void>> running = new ConcurrentHashMap<>();
    private final CompletableFuture<Void> firstFailure = new CompletableFuture<>();

    public TaskGroup(Semaphore slots) {
        this.slots = slots;
    }

    public TaskGroup(int maxRunning) {
        this(new Semaphore(maxRunning));
    }

    /** Waits for a free slot and starts the task. The future ends normally when the task ends in any way. */
    public CompletableFuture<Void> start(Runnable task) {
        slots.acquireUninterruptibly();
        CompletableFuture<Void> ended = new CompletableFuture<>();
        Thread thread = Thread.ofVirtual().unstarted(() -> {
            try {
                task.run();
            } catch (RuntimeException | Error e) {
                firstFailure.completeExceptionally(e);
            } finally {
                slots.release();
                running.remove(Thread.currentThread());
                ended.complete(null);
            }
        });
        running.put(thread, ended);
        thread.start();
        return ended;
    }

    /** Like {@link #start}, but first throws the failure of any earlier task. */
    public void add(Runnable task) {
        throwIfFailed();
        var unused = start(task);
    }

    public void throwIfFailed() {
        if (firstFailure.isDone()) {
            Background.await(firstFailure);
        }
    }

    /** Waits for all tasks, then throws the first failure. */
    public void finish() {
        close();
        throwIfFailed();
    }

    /** Waits for all tasks, so that none outlives what it uses. */
    @Override
    public void close() {
        while (!running.isEmpty()) {
            running.values().forEach(CompletableFuture::join);
        }
    }
}
