package dev.coffer.snapshot;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the last checks of a snapshot found. A part is null until there has been such a check. */
public record Checks(@Nullable Verified verified, @Nullable Loaded loaded) {
    public static final Checks NONE = new Checks(null, null);

    /** The whole snapshot was read back from the store. */
    public record Verified(Instant at, boolean ok) {}

    /**
     * The snapshot was loaded into a database.
     *
     * @param reported whether a client says so, and the server did not see it
     * @param rows of all tables, also those that {@code tables} has no room for
     */
    public record Loaded(
            Instant at,
            boolean ok,
            String by,
            boolean reported,
            @Nullable Long durationMillis,
            @Nullable Long rows,
            @Nullable Map<String, Long> tables,
            @Nullable String detail) {}
}
