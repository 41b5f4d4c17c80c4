package dev.coffer.retention;

import dev.coffer.snapshot.Snapshot;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** When a job's snapshots are deleted for good. */
public record Expiry(@Nullable Age maxAge, Age trashFor, ZoneId timeZone) {
    public boolean exceedsMaxAge(Instant time, Instant now) {
        return maxAge != null && maxAge.hasPassed(time, now, timeZone);
    }

    /** False for one that is not in the trash. */
    public boolean endsTrashOf(Snapshot snapshot, Instant now) {
        Instant trashedAt = snapshot.trashedAt();
        return trashedAt != null
                && (trashFor.hasPassed(trashedAt, now, timeZone) || exceedsMaxAge(snapshot.time(), now));
    }
}
