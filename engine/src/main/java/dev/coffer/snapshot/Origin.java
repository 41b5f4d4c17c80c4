package dev.coffer.snapshot;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who made a snapshot, and what they said of it.
 *
 * @param evidence what showed that the input was whole
 */
public record Origin(
        String createdBy,
        Labels labels,
        List<String> evidence,
        @Nullable String idempotencyKey) {
    public Origin withEvidence(List<String> more) {
        return new Origin(
                createdBy,
                labels,
                Stream.concat(evidence.stream(), more.stream()).distinct().toList(),
                idempotencyKey);
    }
}
