package dev.coffer.store;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Shows how calls overlap, without a clock: the first calls that are watched get no answer until enough of them wait
 * together.
 */
public final class DistantStore {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private DistantStore() {}

    /** Lets {@code skipped} calls on packs pass, and holds the next back until they are {@code together}. */
    public static CountDownLatch answersOnlyTogether(MemoryStore store, String held, int skipped, int together) {
        AtomicInteger calls = new AtomicInteger();
        CountDownLatch gathered = new CountDownLatch(together);
        store.watcher = (operation, kind) -> {
            if (operation.equals(held) && kind == ObjectKind.PACK && calls.incrementAndGet() > skipped) {
                gathered.countDown();
                await(gathered);
            }
        };
        return gathered;
    }

    private static void await(CountDownLatch gathered) {
        try {
            if (!gathered.await(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
                throw new AssertionError("The calls come one after the other.");
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
