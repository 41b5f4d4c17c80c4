package dev.coffer.files;

import dev.coffer.concurrent.Background;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/**
 * The platform threads of one scan or restore. A virtual thread would hold its carrier during each system call, and a
 * shared pool would let one hung mount stop all other work.
 */
public final class FileThreads implements AutoCloseable {
    /** More than the cores, since they often wait for the disk. */
    public static final int COUNT = Math.clamp(2L * Runtime.getRuntime().availableProcessors(), 4, 8);

    private final ExecutorService pool;

    public FileThreads(String name) {
        pool = Executors.newFixedThreadPool(
                COUNT, Thread.ofPlatform().daemon().name(name + "-", 1).factory());
    }

    /** Does the work on a platform thread of its own, and waits for it. */
    public static <T> T lead(String name, Supplier<T> work) {
        return Background.await(
                CompletableFuture.supplyAsync(work, Thread.ofPlatform().daemon().name(name)::start));
    }

    public <T> CompletableFuture<T> supply(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, pool);
    }

    /** Waits for all work, so that none outlives the handles that it uses. */
    @Override
    public void close() {
        pool.close();
    }
}
