package dev.coffer.parity;

import dev.coffer.store.ObjectName;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** A lock for each object, which takes memory only while it is held. Not reentrant. */
final class Turns {
    private final Map<ObjectName, CompletableFuture<Void>> last = new ConcurrentHashMap<>();

    <T> T get(ObjectName name, Supplier<T> work) {
        CompletableFuture<Void> mine = new CompletableFuture<>();
        CompletableFuture<Void> before = last.put(name, mine);
        try {
            if (before != null) {
                before.join();
            }
            return work.get();
        } finally {
            last.remove(name, mine);
            mine.complete(null);
        }
    }

    void run(ObjectName name, Runnable work) {
        var unused = get(name, () -> {
            work.run();
            return true;
        });
    }
}
