package dev.coffer.server.job;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.error.InvalidInputException;
import dev.coffer.error.LimitException;
import dev.coffer.server.api.QuotaJson;
import org.jspecify.annotations.Nullable;

/** How much a job may hold. It counts content, since what is stored would tell what other jobs have. */
public record Quota(long maxSnapshotBytes, long maxBytes, long maxSnapshots) {
    private static final long NONE = Long.MAX_VALUE;

    /** What a job holds outside the trash. */
    record Usage(long bytes, long snapshots) {
        Usage withSnapshotOf(long size) {
            return new Usage(bytes + size, snapshots + 1);
        }
    }

    static Quota of(QuotaJson json) {
        return new Quota(
                limit("maxSnapshotBytes", json.getMaxSnapshotBytes()),
                limit("maxBytes", json.getMaxBytes()),
                limit("maxSnapshots", json.getMaxSnapshots()));
    }

    boolean dependsOnUsage() {
        return maxBytes != NONE || maxSnapshots != NONE;
    }

    boolean hasRoom(Usage usage, long bytes) {
        return usage.snapshots() < maxSnapshots && bytes <= Math.min(maxSnapshotBytes, maxBytes - usage.bytes());
    }

    /** Throws if one more snapshot of this size does not fit. */
    void check(Usage usage, long bytes) {
        refuseIf(usage.snapshots() >= maxSnapshots, "maxSnapshots", maxSnapshots);
        refuseIf(bytes > maxSnapshotBytes, "maxSnapshotBytes", maxSnapshotBytes);
        refuseIf(bytes > maxBytes - usage.bytes(), "maxBytes", maxBytes);
    }

    private static void refuseIf(boolean exceeded, String field, long limit) {
        if (exceeded) {
            throw new LimitException(
                    "This backup would exceed the job's quota.%s of %d, so no snapshot was made. An admin can raise it."
                            .formatted(field, limit));
        }
    }

    private static long limit(String field, @Nullable Long value) {
        if (value != null && value < 1) {
            throw new InvalidInputException(
                    "The field quota." + field + " must be at least 1. Leave it out for no limit.");
        }
        return requireNonNullElse(value, NONE);
    }
}
