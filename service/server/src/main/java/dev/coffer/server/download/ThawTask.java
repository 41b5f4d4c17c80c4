package dev.coffer.server.download;

import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import dev.coffer.cold.ThawState;
import dev.coffer.progress.Progress;
import dev.coffer.records.Stored;
import dev.coffer.repository.ChunkReader;
import dev.coffer.repository.Repository;
import dev.coffer.restore.Thawing;
import dev.coffer.server.api.NewTaskJson;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.http.JsonBody;
import dev.coffer.server.job.SnapshotFilter;
import dev.coffer.server.job.SnapshotFinder;
import dev.coffer.server.task.TaskKind;
import dev.coffer.server.task.Work;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Selection;
import dev.coffer.tree.Tree;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Asks for the data of a snapshot to be brought out of cold storage, and tells how far that is. It does not wait. */
@Component
final class ThawTask implements TaskKind {
    private final Repository repository;
    private final SnapshotFinder finder;

    ThawTask(Repository repository, SnapshotFinder finder) {
        this.repository = repository;
        this.finder = finder;
    }

    @Override
    public TaskTypeJson type() {
        return TaskTypeJson.THAW;
    }

    @Override
    public Set<String> fields() {
        return Set.of("job", "snapshot", "paths", "dryRun");
    }

    @Override
    public Work prepare(Caller caller, NewTaskJson json) {
        Stored<Snapshot> snapshot = finder.toRead(
                caller,
                Scope.ADMIN,
                JsonBody.required("job", json.getJob()),
                requireNonNullElse(json.getSnapshot(), "latest"),
                SnapshotFilter.NONE);
        Selection selection = new Selection(requireNonNullElse(json.getPaths(), List.<String>of()).stream()
                .map(EntryPath::of)
                .toList());
        boolean asks = !Boolean.TRUE.equals(json.getDryRun());
        return run -> {
            Progress progress = run.progress();
            run.report(snapshot);
            repository.indexer().await(progress::throwIfCancelled);
            try (ChunkReader reader = repository.newReader()) {
                Tree tree = new Tree(reader, snapshot.value().root());
                ThawState state = Thawing.run(repository, reader, tree, selection, asks, progress);
                progress.count("frozenPacks", state.frozenPacks());
                progress.count("thawingPacks", state.thawingPacks());
                progress.count("readyPacks", state.readyPacks());
                progress.count("bytes", state.bytes());
                progress.notice(ByteString.EMPTY, state.describe() + " " + state.advice());
            }
        };
    }
}
