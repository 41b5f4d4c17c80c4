package dev.coffer.server.status;

import dev.coffer.records.Stored;
import dev.coffer.snapshot.Checks;
import dev.coffer.snapshot.Snapshot;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a job's last drill ended.
 *
 * @param fault null if it passed
 */
record DrillResult(Instant at, @Nullable String fault) {
    /** Empty if the snapshot was never drilled. */
    static Optional<DrillResult> of(Stored<Snapshot> snapshot) {
        Optional<Checks.Verified> verified =
                Optional.ofNullable(snapshot.value().checks().verified()).filter(check -> !check.byVerify());
        Optional<Checks.Loaded> loaded =
                Optional.ofNullable(snapshot.value().checks().loaded());
        Optional<String> fault = verified.filter(check -> !check.ok())
                .map(check -> "could not be read back.")
                .or(() -> loaded.filter(check -> !check.ok()).map(check -> "did not load into a database."))
                .map(what -> "The snapshot " + snapshot.id() + " " + what);
        return Stream.concat(verified.map(Checks.Verified::at).stream(), loaded.map(Checks.Loaded::at).stream())
                .max(Comparator.naturalOrder())
                .map(at -> new DrillResult(at, fault.orElse(null)));
    }

    Optional<Finding> finding() {
        return Optional.ofNullable(fault)
                .map(why -> Finding.error(Finding.DRILL_FAILED, "The last restore drill failed. " + why, at));
    }
}
