package dev.coffer.server.upload;

import dev.coffer.backup.Backup;
import dev.coffer.backup.StreamIntake;
import dev.coffer.records.Stored;
import dev.coffer.server.http.Refusal;
import dev.coffer.snapshot.Origin;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.ContentWriter;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.EntryPath;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.springframework.http.HttpStatus;

/** A request to store its body as one file. */
record StreamUpload(EntryName name, StreamIntake intake, Transport transport, Origin origin) {
    Receipt store(InputStream body, Backup backup) {
        // No path, so that last night's dump is found whatever its name was.
        ContentWriter content = new ContentWriter(backup.writer(), EntryPath.ROOT);
        StreamIntake.Received received = copy(body, content);
        Origin checked = origin.withEvidence(transport.evidence()).withEvidence(received.evidence());
        return new Receipt(
                backup.commitStream(received.named(name), content.finish(), checked),
                Receipt.hintsFor(received.inspection()),
                false);
    }

    /** Reads the body all the same: to answer 201 for other content would lose it in silence. */
    Receipt replay(InputStream body, Stored<Snapshot> earlier) {
        StreamIntake.Received received = copy(body, OutputStream.nullOutputStream());
        Snapshot.StreamInfo stored = earlier.value().stream();
        if (stored == null || !stored.sha256().equals(received.sha256())) {
            throw new Refusal(
                    HttpStatus.UNPROCESSABLE_CONTENT,
                    "key-reused",
                    "This Idempotency-Key was used for other content, so nothing was stored. Send this with a new key.");
        }
        return new Receipt(earlier, Receipt.hintsFor(received.inspection()), true);
    }

    private StreamIntake.Received copy(InputStream body, OutputStream destination) {
        try {
            return transport.read(body, content -> intake.copy(content, destination));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
