package dev.coffer.server.upload;

import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.TreeWriter;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A body that arrived whole, and waits for its commit.
 *
 * @param fingerprint the same whenever the same content is sent
 */
public record Arrived(
        TreeWriter.Top top,
        Snapshot.@Nullable StreamInfo stream,
        String fingerprint,
        List<String> evidence,
        List<String> hints) {
    public Arrived withEvidence(List<String> first) {
        return new Arrived(
                top,
                stream,
                fingerprint,
                Stream.concat(first.stream(), evidence.stream()).toList(),
                hints);
    }
}
