package dev.coffer.pack;

import dev.coffer.concurrent.Background;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/**
 * Runs compression on platform threads, one for each core. The system shares the cores out among them and the
 * threads that answer requests; a virtual thread would keep its carrier until it was done.
 */
public final class CodecPool implements AutoCloseable {
    private final ExecutorService threads;
    private final Deque<BlockCodec> idle = new ConcurrentLinkedDeque<>();

    public CodecPool(int size) {
        threads = Executors.newFixedThreadPool(
                size, Thread.ofPlatform().name("codec-", 1).daemon().factory());
    }

    /** Waits for a thread, and for the work. */
    public <T> T call(Function<BlockCodec, T> work) {
        return Background.await(CompletableFuture.supplyAsync(
                () -> {
                    BlockCodec codec = Objects.requireNonNullElseGet(idle.poll(), BlockCodec::new);
                    try {
                        return work.apply(codec);
                    } finally {
                        idle.push(codec);
                    }
                },
                threads));
    }

    @Override
    public void close() {
        threads.close();
        idle.forEach(BlockCodec::close);
    }
}
