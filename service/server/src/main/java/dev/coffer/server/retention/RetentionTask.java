package dev.coffer.server.retention;

import com.google.protobuf.ByteString;
import dev.coffer.repository.Repository;
import dev.coffer.server.api.NewTaskJson;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.http.Problem;
import dev.coffer.server.job.Jobs;
import dev.coffer.server.maintenance.ReclaimStep;
import dev.coffer.server.task.Run;
import dev.coffer.server.task.TaskKind;
import dev.coffer.server.task.Work;
import dev.coffer.server.task.WorkFailure;
import dev.coffer.snapshot.Snapshots;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.springframework.stereotype.Component;

/** Retention for one job or for all, alone or as the first step of a reclaim. */
@Component
final class RetentionTask implements TaskKind, ReclaimStep {
    private final Repository repository;
    private final Jobs jobs;
    private final Snapshots snapshots;
    private final Pruner pruner;

    RetentionTask(Repository repository, Jobs jobs, Snapshots snapshots, Pruner pruner) {
        this.repository = repository;
        this.jobs = jobs;
        this.snapshots = snapshots;
        this.pruner = pruner;
    }

    @Override
    public TaskTypeJson type() {
        return TaskTypeJson.RETENTION;
    }

    @Override
    public Set<String> fields() {
        return Set.of("job");
    }

    @Override
    public Work prepare(Caller caller, NewTaskJson request) {
        String job = request.getJob();
        if (job == null) {
            caller.requireEverywhere(Scope.ADMIN);
        } else {
            var unused = jobs.get(caller, Scope.ADMIN, job);
        }
        repository.requireWritable();
        return run -> {
            prune(job == null ? allJobs() : List.of(job), caller, run);
            run.progress().problems().first().stream().findFirst().ifPresent(problem -> {
                throw new WorkFailure("Retention did not finish. " + problem.message());
            });
        };
    }

    @Override
    public void perform(Caller caller, Run run) {
        prune(allJobs(), caller, run);
    }

    private Set<String> allJobs() {
        Set<String> names = new TreeSet<>(jobs.names());
        snapshots.jobsWithTrash().forEach(job -> names.add(job.name()));
        return names;
    }

    private void prune(Collection<String> names, Caller caller, Run run) {
        if (!repository.isConfirmed() && caller.equals(Caller.server(caller.name()))) {
            run.log("No retention was applied, since no admin has confirmed the repository.");
            return;
        }
        // A job whose settings are lost would be pruned by the defaults.
        repository.requireAllRecords();
        for (String name : names) {
            try {
                pruner.prune(name, run);
            } catch (RuntimeException e) {
                run.progress().throwIfCancelled();
                String detail = Problem.of(e).detail();
                run.log(name + ": retention failed. " + detail);
                run.progress().problem(ByteString.copyFromUtf8(name), detail);
            }
            run.progress().throwIfCancelled();
        }
    }
}
