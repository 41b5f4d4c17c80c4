package dev.coffer.server.task;

import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import dev.coffer.backup.Backup;
import dev.coffer.error.ConflictException;
import dev.coffer.error.InvalidInputException;
import dev.coffer.records.Stored;
import dev.coffer.repository.ChunkReader;
import dev.coffer.repository.Repository;
import dev.coffer.restore.FolderRestore;
import dev.coffer.restore.Overwrite;
import dev.coffer.scan.DirectoryScan;
import dev.coffer.scan.ScanOptions;
import dev.coffer.server.api.NewTaskJson;
import dev.coffer.server.api.SourceJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.http.JsonBody;
import dev.coffer.server.job.Job;
import dev.coffer.server.job.JobSettings;
import dev.coffer.server.job.Jobs;
import dev.coffer.server.job.SnapshotFilter;
import dev.coffer.server.job.SnapshotFinder;
import dev.coffer.server.setup.ServerFolders;
import dev.coffer.snapshot.Labels;
import dev.coffer.snapshot.Origin;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Selection;
import dev.coffer.tree.Tree;
import dev.coffer.tree.TreeWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Checks and makes the work that reads or writes folders on the server. */
@Component
final class FolderWork {
    private final Repository repository;
    private final Jobs jobs;
    private final SnapshotFinder finder;
    private final ServerFolders folders;

    FolderWork(Repository repository, Jobs jobs, SnapshotFinder finder, ServerFolders folders) {
        this.repository = repository;
        this.jobs = jobs;
        this.finder = finder;
        this.folders = folders;
    }

    Work backup(Caller caller, String jobName, NewTaskJson json) {
        Stored<Job> job = jobs.get(caller, Scope.ADMIN, jobName);
        refuseFields(
                "restore",
                json.getSnapshot(),
                json.getPaths(),
                json.getTarget(),
                json.getOverwrite(),
                json.getDryRun());
        SourceJson source = job.value().settings().source();
        if (source == null) {
            throw new InvalidInputException("The job " + jobName + " has no source. Give it one, or upload to it.");
        }
        folders.sources().check(source.getPath());
        ScanOptions options = JobSettings.scanOptions(source, Boolean.TRUE.equals(json.getReadAll()));
        Labels labels = new Labels(requireNonNullElse(json.getLabels(), Map.of()));
        return progress -> {
            try (Backup backup = jobs.startBackup(job)) {
                TreeWriter.Top top = DirectoryScan.run(
                        repository, backup.writer(), job.id(), folders.sources(), source.getPath(), options, progress);
                progress.throwIfCancelled();
                return backup.commit(top, Origin.ofFolder(caller.name(), labels, source.getPath(), progress), null);
            }
        };
    }

    Work restore(Caller caller, String jobName, NewTaskJson json) {
        Stored<Snapshot> snapshot = finder.toRead(
                caller, Scope.ADMIN, jobName, requireNonNullElse(json.getSnapshot(), "latest"), SnapshotFilter.NONE);
        // The allowed folders are not divided up among the jobs.
        caller.requireEverywhere(Scope.ADMIN);
        refuseFields("backup", json.getLabels(), json.getReadAll());
        String target = JsonBody.required("target", json.getTarget());
        folders.targets().check(target);
        Selection selection = new Selection(requireNonNullElse(json.getPaths(), List.<String>of()).stream()
                .map(EntryPath::of)
                .toList());
        Overwrite overwrite = Overwrite.valueOf(requireNonNullElse(json.getOverwrite(), NewTaskJson.OverwriteEnum.NEVER)
                .name());
        return progress -> {
            try (ChunkReader reader = repository.newReader()) {
                Tree tree = new Tree(reader, snapshot.value().root());
                snapshot.value()
                        .origin()
                        .partialWarning()
                        .ifPresent(warning -> progress.notice(ByteString.EMPTY, warning));
                progress.count("totalBytes", tree.totals(selection).bytes());
                FolderRestore.run(
                        reader,
                        tree,
                        selection,
                        repository.scratch(),
                        folders.targets(),
                        target,
                        overwrite,
                        Boolean.TRUE.equals(json.getDryRun()),
                        progress);
            }
            long problems = progress.problems().count();
            if (problems > 0) {
                throw new ConflictException(
                        "Not all could be restored: the report lists " + problems + " problems. The rest is there.");
            }
            return snapshot;
        };
    }

    private static void refuseFields(String otherType, @Nullable Object... values) {
        if (Arrays.stream(values).anyMatch(Objects::nonNull)) {
            throw new InvalidInputException("The body has a field that only a " + otherType + " task takes.");
        }
    }
}
