package dev.coffer.server.erase;

import dev.coffer.erase.EraseRequest;
import dev.coffer.erase.Eraser;
import dev.coffer.error.InvalidInputException;
import dev.coffer.repository.Repository;
import dev.coffer.server.api.NewTaskJson;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.http.JsonBody;
import dev.coffer.server.job.Jobs;
import dev.coffer.server.task.TaskKind;
import dev.coffer.server.task.Work;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.PathPatterns;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Removes paths from every snapshot of a job or of all jobs, and their bytes and names from the store. */
@Component
final class EraseTask implements TaskKind {
    /** Its requests have no paths: they go on with what is unfinished. */
    static final Caller RESUMER = Caller.server("resume");

    private final Repository repository;
    private final Jobs jobs;
    private final Erasing erasing;

    EraseTask(Repository repository, Jobs jobs, Erasing erasing) {
        this.repository = repository;
        this.jobs = jobs;
        this.erasing = erasing;
    }

    @Override
    public TaskTypeJson type() {
        return TaskTypeJson.ERASE;
    }

    @Override
    public Set<String> fields() {
        return Set.of("job", "allJobs", "paths", "dryRun", "exclude");
    }

    @Override
    public Work prepare(Caller caller, NewTaskJson json) {
        caller.requireEverywhere(Scope.ADMIN);
        if (caller.equals(RESUMER)) {
            return run -> erasing.resume(json.getJob(), run);
        }
        EraseRequest request =
                new EraseRequest(jobOf(caller, json), PathPatterns.tidy(JsonBody.required("paths", json.getPaths())));
        if (Boolean.TRUE.equals(json.getDryRun())) {
            return run -> Receipts.report(Eraser.preview(repository, request, run.progress()), run);
        }
        repository.requireWritable();
        return run -> erasing.begin(request, Boolean.TRUE.equals(json.getExclude()), run);
    }

    private Snapshot.@Nullable JobRef jobOf(Caller caller, NewTaskJson json) {
        String name = json.getJob();
        if ((name != null) == Boolean.TRUE.equals(json.getAllJobs())) {
            throw new InvalidInputException("An erase needs either job or allJobs: true, and not both.");
        }
        return name == null
                ? null
                : new Snapshot.JobRef(jobs.get(caller, Scope.ADMIN, name).id(), name);
    }
}
