package dev.coffer.server.status;

import dev.coffer.error.CofferException;
import dev.coffer.repository.Repository;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.setup.Settings;
import dev.coffer.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.springframework.stereotype.Component;

/** What is wrong with the repository as a whole. */
@Component
final class RepositoryFindings implements FindingSource {
    private static final int MAX_WAIT_SECONDS = 3;

    private final Repository repository;
    private final Store store;
    private final boolean readOnlyByChoice;
    private CompletableFuture<Optional<String>> probe = CompletableFuture.completedFuture(Optional.empty());

    RepositoryFindings(Repository repository, Store store, Settings settings) {
        this.repository = repository;
        this.store = store;
        this.readOnlyByChoice = settings.readOnly();
    }

    @Override
    public List<Finding> ofServer(Caller caller) {
        List<Finding> findings = new ArrayList<>();
        probe().copy()
                .completeOnTimeout(
                        Optional.of("It gave no answer in " + MAX_WAIT_SECONDS + " seconds."),
                        MAX_WAIT_SECONDS,
                        TimeUnit.SECONDS)
                .join()
                .ifPresent(why -> findings.add(
                        Finding.error(Finding.STORE_UNREACHABLE, "The store is out of reach. " + why, null)));
        repository
                .readOnlyReason()
                .filter(reason -> !readOnlyByChoice)
                .ifPresent(reason -> findings.add(Finding.error(Finding.READ_ONLY, reason, null)));
        long damaged = repository.knownDamage();
        if (damaged > 0) {
            findings.add(Finding.error(
                    Finding.DAMAGE,
                    "Objects or blocks of the repository are lost or unreadable: %d. The server's log names them."
                            .formatted(damaged),
                    null));
        }
        return findings;
    }

    /** One at a time and on a thread of its own, since a mount that hangs keeps each caller for ever. */
    private synchronized CompletableFuture<Optional<String>> probe() {
        if (probe.isDone()) {
            probe = CompletableFuture.supplyAsync(
                    this::storeFault, Thread.ofPlatform().name("store-probe").daemon()::start);
        }
        return probe;
    }

    private Optional<String> storeFault() {
        try {
            return Repository.existsIn(store)
                    ? Optional.empty()
                    : Optional.of("It holds no repository. Check that its disk is mounted.");
        } catch (CofferException e) {
            return Optional.of(e.getMessage());
        }
    }
}
