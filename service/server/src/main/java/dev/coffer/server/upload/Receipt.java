package dev.coffer.server.upload;

import dev.coffer.records.Stored;
import dev.coffer.server.api.SnapshotJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.job.SnapshotView;
import dev.coffer.snapshot.Snapshot;
import java.net.URI;
import java.util.List;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;

/**
 * The end of an upload that went well.
 *
 * @param replayed whether an earlier request made the snapshot
 */
record Receipt(Stored<Snapshot> snapshot, List<String> hints, boolean replayed) {

    ResponseEntity<SnapshotJson> toResponse(Caller caller) {
        URI location = URI.create("/api/v1/jobs/" + snapshot.value().job().name() + "/snapshots/" + snapshot.id());
        // With the type set, no Accept header can turn a stored snapshot into an error.
        ResponseEntity.BodyBuilder response = ResponseEntity.created(location).contentType(MediaType.APPLICATION_JSON);
        if (replayed) {
            response.header("Idempotent-Replayed", "true");
        }
        return response.body(SnapshotView.toJson(snapshot, caller).hints(hints.isEmpty() ? null : hints));
    }
}
