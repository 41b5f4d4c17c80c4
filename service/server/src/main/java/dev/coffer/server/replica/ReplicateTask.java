package dev.coffer.server.replica;

import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.ConflictException;
import dev.coffer.error.InvalidInputException;
import dev.coffer.error.NotFoundException;
import dev.coffer.progress.Progress;
import dev.coffer.repository.Repository;
import dev.coffer.server.api.NewTaskJson;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.status.FindingsChanged;
import dev.coffer.server.task.TaskKind;
import dev.coffer.server.task.Work;
import dev.coffer.server.task.WorkFailure;
import dev.coffer.verify.Depth;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Does at once what the server does for its replicas in the background, and fails if one is not current after it. */
@Component
final class ReplicateTask implements TaskKind {
    private final Repository repository;
    private final Replicas replicas;
    private final ApplicationEventPublisher events;
    private final InstantSource clock;

    ReplicateTask(Repository repository, Replicas replicas, ApplicationEventPublisher events, InstantSource clock) {
        this.repository = repository;
        this.replicas = replicas;
        this.events = events;
        this.clock = clock;
    }

    @Override
    public TaskTypeJson type() {
        return TaskTypeJson.REPLICATE;
    }

    @Override
    public Set<String> fields() {
        return Set.of("replica", "adopt", "depth");
    }

    @Override
    public Work prepare(Caller caller, NewTaskJson request) {
        caller.requireEverywhere(Scope.ADMIN);
        repository.requireWritable();
        boolean adopt = Boolean.TRUE.equals(request.getAdopt());
        List<Keeper> chosen = chosen(request.getReplica(), adopt);
        Depth depth = Depth.valueOf(requireNonNullElse(request.getDepth(), NewTaskJson.DepthEnum.STRUCTURE)
                .name());
        return run -> {
            for (Keeper keeper : chosen) {
                Optional<String> failure = perform(keeper, adopt, depth, run.progress())
                        .map(trouble -> "Replica %s: %s".formatted(keeper.name, trouble.detail()));
                failure.ifPresent(message -> run.progress().problem(ByteString.EMPTY, message));
                run.log(failure.orElse("Replica " + keeper.name + " is current."));
            }
            events.publishEvent(new FindingsChanged());
            run.progress().problems().first().stream().findFirst().ifPresent(problem -> {
                throw new WorkFailure(problem.message());
            });
        };
    }

    private List<Keeper> chosen(@Nullable String name, boolean adopt) {
        if (name != null) {
            return List.of(replicas.find(name)
                    .orElseThrow(
                            () -> new NotFoundException("No replica " + Spelling.quote(name) + " is configured.")));
        }
        if (adopt) {
            throw new InvalidInputException("The field adopt needs the field replica.");
        }
        if (replicas.all().isEmpty()) {
            throw new ConflictException(
                    "No replica is configured. The server's operator can add one under coffer.replicas.");
        }
        return replicas.all();
    }

    private Optional<Trouble> perform(Keeper keeper, boolean adopt, Depth depth, Progress progress) {
        Optional<Trouble> refusal = adopt ? Trouble.of(progress, clock, keeper.replica::adopt) : Optional.empty();
        if (refusal.isPresent()) {
            return refusal;
        }
        // A replica that is full must still get to its retention.
        Optional<Trouble> filling = keeper.fill(progress);
        Optional<Trouble> tending = filling.filter(Trouble::away).or(() -> keeper.tend(depth, progress));
        return tending.or(() -> keeper.lag.jobs().isEmpty() ? filling : keeper.fill(progress));
    }
}
