package dev.coffer.server.monitoring;

import dev.coffer.error.CofferException;
import dev.coffer.repository.Repository;
import dev.coffer.store.Store;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Tells within seconds whether a repository is in reach, however long its store takes to say so. */
public final class StoreReach {
    private static final int MAX_WAIT_SECONDS = 3;

    private final Store store;
    private final Supplier<Optional<String>> trouble;
    private CompletableFuture<Optional<String>> look = CompletableFuture.completedFuture(Optional.empty());
    private CompletableFuture<Boolean> waited = CompletableFuture.completedFuture(true);

    /** The trouble is what a store that is being retried has last failed with. */
    public StoreReach(Store store, Supplier<Optional<String>> trouble) {
        this.store = store;
        this.trouble = trouble;
    }

    /** Why it is out of reach, if it is. */
    public Optional<String> fault() {
        CompletableFuture<Optional<String>> answer;
        CompletableFuture<Boolean> wait;
        synchronized (this) {
            // One at a time and on a thread of its own, since a mount that hangs keeps each caller for ever.
            if (look.isDone()) {
                look = CompletableFuture.supplyAsync(
                        this::look, Thread.ofPlatform().name("store-reach").daemon()::start);
                waited = look.handle((fault, bug) -> true).completeOnTimeout(false, MAX_WAIT_SECONDS, TimeUnit.SECONDS);
            }
            answer = look;
            wait = waited;
        }
        wait.join();
        return answer.isDone()
                ? answer.join()
                : trouble.get().or(() -> Optional.of("It gave no answer in " + MAX_WAIT_SECONDS + " seconds."));
    }

    /** Whether calls to it are being retried. It does not wait. */
    public boolean isInTrouble() {
        return trouble.get().isPresent();
    }

    private Optional<String> look() {
        try {
            return Repository.existsIn(store)
                    ? Optional.empty()
                    : Optional.of("It holds no repository. Check that its disk is mounted.");
        } catch (CofferException e) {
            return Optional.of(e.getMessage());
        }
    }
}
