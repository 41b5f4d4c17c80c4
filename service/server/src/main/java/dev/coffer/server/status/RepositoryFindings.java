package dev.coffer.server.status;

import dev.coffer.repository.Repository;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.monitoring.StoreReach;
import dev.coffer.server.setup.Settings;
import java.util.ArrayList;
import java.util.List;
import org.springframework.stereotype.Component;

/** What is wrong with the repository as a whole. */
@Component
final class RepositoryFindings implements FindingSource {
    private final Repository repository;
    private final StoreReach reach;
    private final boolean readOnlyByChoice;

    RepositoryFindings(Repository repository, StoreReach reach, Settings settings) {
        this.repository = repository;
        this.reach = reach;
        this.readOnlyByChoice = settings.readOnly();
    }

    @Override
    public List<Finding> ofServer(Caller caller) {
        List<Finding> findings = new ArrayList<>();
        reach.fault()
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
}
