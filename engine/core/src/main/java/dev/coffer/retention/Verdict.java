package dev.coffer.retention;

import java.util.List;

/**
 * What becomes of a snapshot.
 *
 * @param reasons words of the API
 */
public record Verdict(Candidate snapshot, Fate fate, List<String> reasons) {
    /** What is trashed can still be undeleted. */
    public enum Fate {
        KEEP,
        TRASH,
        PURGE
    }
}
