package dev.coffer.server.job;

import dev.coffer.progress.Progress;
import dev.coffer.records.Stored;
import dev.coffer.server.api.BytesVerifiedJson;
import dev.coffer.server.api.DatabaseLoadedJson;
import dev.coffer.server.api.HoldJson;
import dev.coffer.server.api.SnapshotJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.snapshot.Checks;
import dev.coffer.snapshot.Snapshot;

/** A snapshot as a caller may see it. */
public final class SnapshotView {
    private SnapshotView() {}

    public static SnapshotJson toJson(Stored<Snapshot> stored, Caller caller) {
        Snapshot snapshot = stored.value();
        Progress.Notes leftOut = snapshot.origin().leftOut();
        Progress.Notes notices = snapshot.origin().notices();
        Snapshot.Hold hold = snapshot.hold();
        boolean withNames = caller.may(Scope.READ, snapshot.job().name());
        SnapshotJson json = new SnapshotJson()
                .id(stored.id().toString())
                .job(snapshot.job().name())
                .time(snapshot.time())
                .size(snapshot.size())
                .files(snapshot.files())
                .labels(snapshot.origin().labels().values())
                .evidence(snapshot.origin().evidence())
                .createdBy(snapshot.origin().createdBy())
                // Few added bytes would tell that another job has the same data.
                .addedBytes(caller.mayEverywhere(Scope.MONITOR) ? snapshot.addedBytes() : null)
                .durationSeconds(snapshot.durationMillis() / 1000.0)
                .hold(
                        hold == null
                                ? null
                                : new HoldJson().by(hold.by()).at(hold.at()).reason(hold.reason()))
                .erasedAt(snapshot.erasedAt())
                .trashedAt(snapshot.trashedAt())
                .sourcePath(snapshot.origin().sourcePath())
                .partial(leftOut != null)
                .leftOut(leftOut == null ? null : NoteView.toJson(leftOut, withNames))
                .notices(notices == null ? null : NoteView.toJson(notices, withNames));
        Checks.Verified verified = snapshot.checks().verified();
        if (verified != null) {
            json.bytesVerified(new BytesVerifiedJson().at(verified.at()).ok(verified.ok()));
        }
        Checks.Loaded loaded = snapshot.checks().loaded();
        if (loaded != null) {
            json.databaseLoaded(toJson(loaded, withNames));
        }
        Snapshot.StreamInfo stream = snapshot.stream();
        return stream == null
                ? json
                : json.name(stream.name().toString()).sha256(stream.sha256()).format(stream.format());
    }

    private static DatabaseLoadedJson toJson(Checks.Loaded loaded, boolean withNames) {
        Long millis = loaded.durationMillis();
        DatabaseLoadedJson json = new DatabaseLoadedJson()
                .at(loaded.at())
                .ok(loaded.ok())
                .by(loaded.by())
                .reported(loaded.reported())
                .durationSeconds(millis == null ? null : millis / 1000.0)
                .rows(loaded.rows());
        return withNames ? json.tables(loaded.tables()).detail(loaded.detail()) : json;
    }
}
