package dev.coffer.server.maintenance;

import dev.coffer.maintenance.Reclaiming;
import dev.coffer.repository.Reclaim;
import dev.coffer.repository.Repository;
import dev.coffer.server.api.NewTaskJson;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.task.TaskKind;
import dev.coffer.server.task.Work;
import dev.coffer.server.task.WorkFailure;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Frees the space of all that no snapshot needs. */
@Component
final class ReclaimTask implements TaskKind {
    private final Repository repository;
    private final List<ReclaimStep> steps;

    ReclaimTask(Repository repository, List<ReclaimStep> steps) {
        this.repository = repository;
        this.steps = steps;
    }

    @Override
    public TaskTypeJson type() {
        return TaskTypeJson.RECLAIM;
    }

    @Override
    public Set<String> fields() {
        return Set.of();
    }

    @Override
    public Work prepare(Caller caller, NewTaskJson request) {
        caller.requireEverywhere(Scope.ADMIN);
        repository.requireWritable();
        return run -> {
            steps.forEach(step -> step.perform(caller, run));
            Reclaim.Result result = Reclaiming.run(repository, run.progress());
            run.log("Freed %d bytes; %d more could be."
                    .formatted(run.progress().counts().get("freedBytes"), result.reclaimableBytes()));
            long problems = run.progress().problems().count();
            if (problems > 0) {
                throw new WorkFailure("Space was freed, but the report lists " + problems + " problems.");
            }
        };
    }
}
