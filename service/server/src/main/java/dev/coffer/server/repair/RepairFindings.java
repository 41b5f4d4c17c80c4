package dev.coffer.server.repair;

import dev.coffer.parity.Ailing;
import dev.coffer.parity.ParityStore;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.status.Finding;
import dev.coffer.server.status.FindingSource;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import org.springframework.stereotype.Component;

/** Tells of the damage that reads hide, since more of it may be too much. */
@Component
final class RepairFindings implements FindingSource {
    private final Ailing ailing;

    RepairFindings(ParityStore store, MeterRegistry meters) {
        ailing = store.ailing();
        FunctionCounter.builder("coffer.healed.reads", ailing, Ailing::healedReads)
                .description("Reads of damaged or lost objects that parity or a second copy put right")
                .register(meters);
    }

    @Override
    public List<Finding> ofServer(Caller caller) {
        int objects = ailing.count();
        if (objects == 0 || !caller.mayEverywhere(Scope.MONITOR)) {
            return List.of();
        }
        return List.of(Finding.warning(
                "needs-repair",
                "Objects that still read, but are damaged or lack their spare: %d. Run a repair, and check the disk. The server's log names them."
                        .formatted(objects),
                null));
    }
}
