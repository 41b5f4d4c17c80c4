package dev.coffer.concurrent;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** Runs work on another thread, and hands its failure to whoever waits as the exception that was thrown. */
public final class Background {
    private static final Executor VIRTUAL_THREADS = Thread::startVirtualThread;

    private Background() {}

    public static <T> CompletableFuture<T> supply(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, VIRTUAL_THREADS);
    }

    public static CompletableFuture<Void> run(Runnable work) {
        return CompletableFuture.runAsync(work, VIRTUAL_THREADS);
    }

    public static <T> T await(CompletableFuture<T> future) {
        try {
            return future.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Waits for the end of work whose failure is dealt with elsewhere. */
    public static void awaitEnd(CompletableFuture<?> future) {
        future.handle((result, failure) -> true).join();
    }
}
