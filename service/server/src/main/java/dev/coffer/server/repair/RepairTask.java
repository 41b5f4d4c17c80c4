package dev.coffer.server.repair;

import dev.coffer.progress.Progress;
import dev.coffer.replica.Repairing;
import dev.coffer.repository.Repository;
import dev.coffer.server.api.NewTaskJson;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.replica.Replicas;
import dev.coffer.server.setup.RepositoryRefreshed;
import dev.coffer.server.task.TaskKind;
import dev.coffer.server.task.Work;
import dev.coffer.server.task.WorkFailure;
import java.util.Map;
import java.util.Set;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Mends every object that can be mended, and fails if one cannot. */
@Component
final class RepairTask implements TaskKind {
    private final Repository repository;
    private final Replicas replicas;
    private final ApplicationEventPublisher events;

    RepairTask(Repository repository, Replicas replicas, ApplicationEventPublisher events) {
        this.repository = repository;
        this.replicas = replicas;
        this.events = events;
    }

    @Override
    public TaskTypeJson type() {
        return TaskTypeJson.REPAIR;
    }

    @Override
    public Set<String> fields() {
        return Set.of("discard");
    }

    @Override
    public Work prepare(Caller caller, NewTaskJson request) {
        caller.requireEverywhere(Scope.ADMIN);
        repository.requireWritable();
        boolean discard = Boolean.TRUE.equals(request.getDiscard());
        return run -> {
            Progress progress = run.progress();
            try {
                Repairing.run(repository, replicas.asSources(progress), discard, progress);
            } finally {
                // Records that could not be read before may have come back.
                events.publishEvent(new RepositoryRefreshed());
            }
            Map<String, Long> counts = progress.counts();
            run.log("Read %d objects, mended %d and wrote %d spares."
                    .formatted(
                            counts.getOrDefault("objects", 0L),
                            counts.getOrDefault("mendedObjects", 0L),
                            counts.getOrDefault("writtenSpares", 0L)));
            Progress.Notes problems = progress.problems();
            if (problems.count() > 0) {
                throw new WorkFailure("Problems that repair could not put right: %d. The first: %s"
                        .formatted(problems.count(), problems.first().getFirst().message()));
            }
        };
    }
}
