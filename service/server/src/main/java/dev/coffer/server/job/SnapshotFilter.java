package dev.coffer.server.job;

import dev.coffer.encoding.Spelling;
import dev.coffer.error.InvalidInputException;
import dev.coffer.server.http.Query;
import dev.coffer.snapshot.Labels;
import dev.coffer.snapshot.Snapshot;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Narrows a job's snapshots to those up to a time, and with some labels.
 *
 * @param at null for any time
 */
public record SnapshotFilter(@Nullable Instant at, Labels labels) implements Predicate<Snapshot> {
    public static final SnapshotFilter NONE = new SnapshotFilter(null, Labels.NONE);

    public static SnapshotFilter of(Query query) {
        return new SnapshotFilter(
                query.text("at").map(SnapshotFilter::parseTime).orElse(null), Labels.parse(query.texts("label")));
    }

    @Override
    public boolean test(Snapshot snapshot) {
        return (at == null || !snapshot.time().isAfter(at))
                && snapshot.origin()
                        .labels()
                        .values()
                        .entrySet()
                        .containsAll(labels.values().entrySet());
    }

    private static Instant parseTime(String text) {
        try {
            // A plus that was typed into the address has become a space.
            return OffsetDateTime.parse(
                            text.replaceFirst(" (\\d\\d:\\d\\d)$", "+$1").replace(' ', 'T'))
                    .toInstant();
        } catch (DateTimeParseException e) {
            throw new InvalidInputException(
                    "at is %s, and must be a time with its zone, such as 2030-01-31T23:59:59Z."
                            .formatted(Spelling.quote(text)),
                    e);
        }
    }
}
