package dev.coffer.server.notification;

import dev.coffer.server.auth.Caller;
import dev.coffer.server.status.Finding;
import dev.coffer.server.status.FindingSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** The server's own errors. They have a pace of their own, since each look is a call to the store, and may wait for it. */
@Component
final class ServerErrors {
    private final List<FindingSource> sources;
    private @Nullable List<String> codesSeen;
    private volatile @Nullable List<Finding> lasting;

    ServerErrors(List<FindingSource> sources) {
        this.sources = sources;
    }

    /** What two looks in a row have seen, so that one slow answer wakes nobody. Empty until two have agreed. */
    Optional<List<Finding>> lasting() {
        return Optional.ofNullable(lasting);
    }

    @Scheduled(initialDelay = 15, fixedDelay = 15, timeUnit = TimeUnit.SECONDS)
    void look() {
        note(sources.stream()
                .flatMap(source -> source.ofServer(Caller.server("notifications")).stream())
                // Telling of it would give the failing channel more to fail at.
                .filter(finding -> finding.isError() && !finding.code().equals(Lines.FAILING))
                .toList());
    }

    private synchronized void note(List<Finding> errors) {
        List<String> codes = errors.stream().map(Finding::code).toList();
        if (codes.equals(codesSeen)) {
            lasting = errors;
        }
        codesSeen = codes;
    }
}
