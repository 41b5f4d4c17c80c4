package dev.coffer.snapshot;

import dev.coffer.progress.Progress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who made a snapshot, and what is known of its input.
 *
 * @param evidence what showed that the input was whole
 * @param sourcePath the folder on the server that it was read from
 * @param leftOut what could not be read, which makes the snapshot partial
 */
public record Origin(
        String createdBy,
        Labels labels,
        List<String> evidence,
        @Nullable Idempotency idempotency,
        @Nullable String sourcePath,
        Progress.@Nullable Notes leftOut) {
    private static final int MAX_LEFT_OUT_KEPT = 100;

    /** A key that a client chose, and a hash that tells whether it sends the same content again. */
    public record Idempotency(String key, String fingerprint) {}

    public static Origin ofUpload(
            String createdBy, Labels labels, List<String> evidence, @Nullable Idempotency idempotency) {
        return new Origin(createdBy, labels, evidence.stream().distinct().toList(), idempotency, null, null);
    }

    public static Origin ofFolder(String createdBy, Labels labels, String path, Progress.Notes problems) {
        Progress.Notes kept = new Progress.Notes(
                problems.count(),
                problems.first().stream().limit(MAX_LEFT_OUT_KEPT).toList());
        return new Origin(createdBy, labels, List.of(), null, path, problems.count() == 0 ? null : kept);
    }
}
