package dev.coffer.server.upload;

import dev.coffer.backup.Backup;
import dev.coffer.backup.StreamIntake;
import dev.coffer.snapshot.Origin;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.ContentWriter;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Span;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** A request to store its body as one file. */
record StreamUpload(EntryName name, StreamIntake intake, Transport transport, Origin origin) {
    /** A body that arrived whole, and waits for its commit. */
    record Arrived(Snapshot.StreamInfo stream, Span content, Origin origin, List<String> hints) {}

    Arrived receive(InputStream body, Backup backup) {
        // No path, so that last night's dump is found whatever its name was.
        ContentWriter content = new ContentWriter(backup.writer(), EntryPath.ROOT);
        try {
            StreamIntake.Received received = transport.read(body, decoded -> intake.copy(decoded, content));
            Origin checked = origin.withEvidence(transport.evidence()).withEvidence(received.evidence());
            return new Arrived(
                    received.named(name), content.finish(), checked, Receipt.hintsFor(received.inspection()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
