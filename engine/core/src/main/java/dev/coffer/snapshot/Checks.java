package dev.coffer.snapshot;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the last checks of a snapshot found. A part is null until there has been such a check. */
public record Checks(@Nullable Verified verified, @Nullable Loaded loaded) {
    public static final Checks NONE = new Checks(null, null);

    /** A verify says nothing of how the last drill went, and must not take its place. */
    boolean countAsDrill() {
        return loaded != null || (verified != null && !verified.byVerify());
    }

    public boolean failedVerify() {
        return verified != null && verified.byVerify() && !verified.ok();
    }

    /**
     * The whole snapshot was read back from the store.
     *
     * @param byVerify whether a verify says so, and not a drill
     */
    public record Verified(Instant at, boolean ok, boolean byVerify) {
        public Verified(Instant at, boolean ok) {
            this(at, ok, false);
        }
    }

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
