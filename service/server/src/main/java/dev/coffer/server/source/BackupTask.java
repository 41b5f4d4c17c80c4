package dev.coffer.server.source;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.error.InvalidInputException;
import dev.coffer.repository.Repository;
import dev.coffer.scan.DirectoryScan;
import dev.coffer.scan.ScanOptions;
import dev.coffer.server.api.DirectorySourceJson;
import dev.coffer.server.api.JobSettingsJson;
import dev.coffer.server.api.NewTaskJson;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.http.JsonBody;
import dev.coffer.server.job.Backups;
import dev.coffer.server.job.Job;
import dev.coffer.server.job.Jobs;
import dev.coffer.server.job.SettingsCheck;
import dev.coffer.server.setup.ServerFolders;
import dev.coffer.server.task.TaskKind;
import dev.coffer.server.task.Work;
import dev.coffer.snapshot.Labels;
import dev.coffer.snapshot.Origin;
import dev.coffer.tree.TreeWriter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Backs a job's source up. */
@Component
final class BackupTask implements TaskKind, SettingsCheck {
    private final Repository repository;
    private final Jobs jobs;
    private final Backups backups;
    private final ServerFolders folders;

    BackupTask(Repository repository, Jobs jobs, Backups backups, ServerFolders folders) {
        this.repository = repository;
        this.jobs = jobs;
        this.backups = backups;
        this.folders = folders;
    }

    @Override
    public TaskTypeJson type() {
        return TaskTypeJson.BACKUP;
    }

    @Override
    public Set<String> fields() {
        return Set.of("job", "labels", "readAll");
    }

    @Override
    public void check(JobSettingsJson changed) {
        if (changed.getSource() instanceof DirectorySourceJson source) {
            folders.sources().check(JsonBody.required("source.path", source.getPath()));
            var unused = scanOptions(source, false);
        }
    }

    @Override
    public Work prepare(Caller caller, NewTaskJson json) {
        Job job = jobs.get(caller, Scope.ADMIN, JsonBody.required("job", json.getJob()));
        if (!(job.settings().source() instanceof DirectorySourceJson source)) {
            throw new InvalidInputException("The job " + job.name() + " has no source. Give it one, or upload to it.");
        }
        folders.sources().check(source.getPath());
        ScanOptions options = scanOptions(source, Boolean.TRUE.equals(json.getReadAll()));
        Labels labels = new Labels(requireNonNullElse(json.getLabels(), Map.of()));
        return run -> {
            run.limitTo(job.settings().timeout());
            try (Backups.Running running = backups.start(job)) {
                TreeWriter.Top top = DirectoryScan.run(
                        repository,
                        running.backup().writer(),
                        job.id(),
                        folders.sources(),
                        source.getPath(),
                        options,
                        run.progress());
                run.progress().throwIfCancelled();
                run.report(running.commit(
                        top, Origin.ofFolder(caller.name(), labels, source.getPath(), run.progress()), null));
            }
        };
    }

    private static ScanOptions scanOptions(DirectorySourceJson source, boolean readAll) {
        return new ScanOptions(
                requireNonNullElse(source.getExcludes(), List.of()),
                requireNonNullElse(source.getExcludeFiles(), List.of()),
                requireNonNullElse(source.getExcludeIfPresent(), List.of()),
                source.getOneFileSystem(),
                source.getIgnoreInodes(),
                readAll,
                source.getAllowEmpty());
    }
}
