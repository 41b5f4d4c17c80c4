package dev.coffer.snapshot;

import dev.coffer.progress.Progress;
import dev.coffer.tree.PathPatterns;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Who made a snapshot, and what is known of its input.
 *
 * @param evidence what showed that the input was whole
 * @param sourcePath the folder that it was read from; a client puts its host's name before it
 * @param leftOut what could not be read, which makes the snapshot partial
 * @param notices what else was met, such as files that changed while they were read
 */
public record Origin(
        String createdBy,
        Labels labels,
        List<String> evidence,
        @Nullable Idempotency idempotency,
        @Nullable String sourcePath,
        Progress.@Nullable Notes leftOut,
        Progress.@Nullable Notes notices) {

    /** A key that a client chose, and a hash that tells whether it sends the same content again. */
    public record Idempotency(String key, String fingerprint) {}

    public static Origin ofUpload(
            String createdBy, Labels labels, List<String> evidence, @Nullable Idempotency idempotency) {
        return new Origin(createdBy, labels, evidence.stream().distinct().toList(), idempotency, null, null, null);
    }

    public static Origin ofSource(
            String createdBy, Labels labels, List<String> evidence, @Nullable String folder, Progress progress) {
        return new Origin(
                createdBy, labels, evidence, null, folder, shorten(progress.problems()), shorten(progress.notices()));
    }

    private static Progress.@Nullable Notes shorten(Progress.Notes notes) {
        return notes.count() == 0 ? null : notes.shortened();
    }

    public Origin sentWith(Idempotency key) {
        return new Origin(createdBy, labels, evidence, key, sourcePath, leftOut, notices);
    }

    /** A warning for whoever restores a partial snapshot. */
    public Optional<String> partialWarning() {
        return Optional.ofNullable(leftOut)
                .map(notes ->
                        "The snapshot is partial: its backup could not read " + notes.count() + " of the entries.");
    }

    public Origin withoutNotesOn(PathPatterns erased) {
        return new Origin(
                createdBy,
                labels,
                evidence,
                idempotency,
                sourcePath,
                leftOut == null ? null : erased.removeFrom(leftOut),
                notices == null ? null : erased.removeFrom(notices));
    }

    /** The key stays taken, so that a late retry of the upload cannot bring back what was erased. */
    Origin withoutFingerprint() {
        return new Origin(
                createdBy,
                labels,
                evidence,
                idempotency == null ? null : new Idempotency(idempotency.key(), ""),
                sourcePath,
                leftOut,
                notices);
    }
}
