package dev.coffer.server.source;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.repository.Repository;
import dev.coffer.server.api.NewTaskJson;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.http.JsonBody;
import dev.coffer.server.job.Backups;
import dev.coffer.server.job.Job;
import dev.coffer.server.job.Jobs;
import dev.coffer.server.task.TaskKind;
import dev.coffer.server.task.Work;
import dev.coffer.snapshot.Labels;
import dev.coffer.snapshot.Origin;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Backs a job's source up. */
@Component
final class BackupTask implements TaskKind {
    private final Repository repository;
    private final Jobs jobs;
    private final Backups backups;
    private final Sources sources;

    BackupTask(Repository repository, Jobs jobs, Backups backups, Sources sources) {
        this.repository = repository;
        this.jobs = jobs;
        this.backups = backups;
        this.sources = sources;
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
    public Work prepare(Caller caller, NewTaskJson json) {
        Job job = jobs.get(caller, Scope.ADMIN, JsonBody.required("job", json.getJob()));
        Source source = sources.of(job);
        Hooks hooks = sources.hooks(job.settings().hooks());
        Labels labels = new Labels(requireNonNullElse(json.getLabels(), Map.of()));
        boolean readAll = Boolean.TRUE.equals(json.getReadAll());
        return run -> {
            run.limitTo(job.settings().timeout());
            hooks.around(run, job.name(), () -> {
                try (Backups.Running running = backups.start(job)) {
                    Intake.Pulled pulled = source.pull(new Intake(repository, job, running.backup(), run, readAll));
                    run.progress().throwIfCancelled();
                    Origin origin =
                            Origin.ofSource(caller.name(), labels, pulled.evidence(), pulled.folder(), run.progress());
                    return running.commit(pulled.top(), origin, pulled.stream());
                }
            });
        };
    }
}
