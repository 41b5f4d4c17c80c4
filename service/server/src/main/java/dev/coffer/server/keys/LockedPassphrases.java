package dev.coffer.server.keys;

import dev.coffer.repository.Keys;
import dev.coffer.repository.Repository;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.status.Finding;
import dev.coffer.server.status.FindingSource;
import java.util.List;
import org.springframework.stereotype.Component;

/** Warns while a passphrase that was removed is not really gone. */
@Component
final class LockedPassphrases implements FindingSource {
    private final Keys keys;

    LockedPassphrases(Repository repository) {
        this.keys = repository.keys();
    }

    @Override
    public List<Finding> ofServer(Caller caller) {
        return keys.removedStayUntil().filter(until -> caller.mayEverywhere(Scope.MONITOR)).stream()
                .map(until -> Finding.warning(
                        "passphrase-locked",
                        "A removed passphrase opens an older key file, which Object Lock keeps until " + until
                                + ". The first reclaim after that deletes it. Rotate the sealing key to keep new data from that passphrase.",
                        null))
                .toList();
    }
}
