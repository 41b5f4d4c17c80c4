package dev.coffer.server.download;

import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import dev.coffer.progress.Progress;
import dev.coffer.records.Stored;
import dev.coffer.repository.ChunkReader;
import dev.coffer.repository.Repository;
import dev.coffer.restore.FolderRestore;
import dev.coffer.restore.Overwrite;
import dev.coffer.restore.RestoreOptions;
import dev.coffer.restore.Thawing;
import dev.coffer.server.api.NewTaskJson;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.http.JsonBody;
import dev.coffer.server.job.SnapshotFilter;
import dev.coffer.server.job.SnapshotFinder;
import dev.coffer.server.setup.ServerFolders;
import dev.coffer.server.task.TaskKind;
import dev.coffer.server.task.Work;
import dev.coffer.server.task.WorkFailure;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Selection;
import dev.coffer.tree.Totals;
import dev.coffer.tree.Tree;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Restores a snapshot to a folder on the server. */
@Component
final class RestoreTask implements TaskKind {
    private final Repository repository;
    private final SnapshotFinder finder;
    private final ServerFolders folders;

    RestoreTask(Repository repository, SnapshotFinder finder, ServerFolders folders) {
        this.repository = repository;
        this.finder = finder;
        this.folders = folders;
    }

    @Override
    public TaskTypeJson type() {
        return TaskTypeJson.RESTORE;
    }

    @Override
    public Set<String> fields() {
        return Set.of("job", "snapshot", "paths", "target", "overwrite", "dryRun", "salvage");
    }

    @Override
    public Work prepare(Caller caller, NewTaskJson json) {
        Stored<Snapshot> snapshot = finder.toRead(
                caller,
                Scope.ADMIN,
                JsonBody.required("job", json.getJob()),
                requireNonNullElse(json.getSnapshot(), "latest"),
                SnapshotFilter.NONE);
        // The allowed folders are not divided up among the jobs.
        caller.requireEverywhere(Scope.ADMIN);
        String target = JsonBody.required("target", json.getTarget());
        folders.targets().check(target);
        Selection selection = new Selection(requireNonNullElse(json.getPaths(), List.<String>of()).stream()
                .map(EntryPath::of)
                .toList());
        Overwrite overwrite = Overwrite.valueOf(requireNonNullElse(json.getOverwrite(), NewTaskJson.OverwriteEnum.NEVER)
                .name());
        boolean dryRun = Boolean.TRUE.equals(json.getDryRun());
        boolean salvage = Boolean.TRUE.equals(json.getSalvage());
        return run -> {
            Progress progress = run.progress();
            run.report(snapshot);
            run.log("Restoring snapshot %s to %s.".formatted(snapshot.id(), target));
            try (ChunkReader reader = repository.newReader()) {
                Tree tree = new Tree(reader, snapshot.value().root());
                snapshot.value()
                        .origin()
                        .partialWarning()
                        .ifPresent(warning -> progress.notice(ByteString.EMPTY, warning));
                Totals totals = salvage ? Archive.totalsOfWhatIsLeft(reader, tree, selection) : tree.totals(selection);
                progress.count("totalBytes", totals.bytes());
                if (!dryRun) {
                    Thawing.requireReady(repository, reader, tree, selection);
                }
                FolderRestore.run(
                        reader,
                        tree,
                        selection,
                        repository.scratch(),
                        folders.targets(),
                        target,
                        new RestoreOptions(overwrite, dryRun, salvage),
                        progress);
            }
            long problems = progress.problems().count();
            if (problems > 0) {
                throw new WorkFailure(
                        "Not all could be restored: the report lists " + problems + " problems. The rest is there."
                                + (salvage || repository.knownDamage() == 0
                                        ? ""
                                        : " With salvage, it writes what is left of damaged files."));
            }
        };
    }
}
