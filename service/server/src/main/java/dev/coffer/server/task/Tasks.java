package dev.coffer.server.task;

import static java.util.Objects.requireNonNull;

import dev.coffer.concurrent.Background;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.ConflictException;
import dev.coffer.error.LimitException;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.server.auth.Caller;
import java.time.InstantSource;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import org.springframework.context.annotation.DependsOn;
import org.springframework.stereotype.Component;

/** Runs tasks, and remembers the latest. Each type has threads of its own, so no backup holds a restore up. */
@Component
@DependsOn("repository") // So that the repository is closed after the tasks have stopped.
final class Tasks implements AutoCloseable {
    private static final int RUNNING_OF_A_TYPE = 2;
    private static final int MAX_UNFINISHED = 1000;
    private static final int MAX_FINISHED_KEPT = 200;
    private static final int MAX_STOP_SECONDS = 10;

    private final InstantSource clock;
    private final RandomGenerator random;
    private final Map<TaskTypeJson, ExecutorService> runners = new EnumMap<>(TaskTypeJson.class);
    private final SequencedMap<RandomId, Task> tasks = new LinkedHashMap<>();

    Tasks(InstantSource clock, RandomGenerator random) {
        this.clock = clock;
        this.random = random;
        for (TaskTypeJson type : TaskTypeJson.values()) {
            // Platform threads, since a call to the file system would hold a virtual one's carrier.
            runners.put(
                    type,
                    Executors.newFixedThreadPool(
                            RUNNING_OF_A_TYPE,
                            Thread.ofPlatform().name(type + "-", 1).daemon().factory()));
        }
    }

    synchronized Task start(TaskTypeJson type, String job, Caller caller, Work work) {
        List<Task> unfinished =
                tasks.values().stream().filter(task -> !task.hasEnded()).toList();
        for (Task other : unfinished) {
            if (type == TaskTypeJson.BACKUP && other.type == type && other.job.equals(job)) {
                throw new ConflictException(
                        "The task %s is already backing this job up. Wait for it, or cancel it.".formatted(other.id));
            }
        }
        if (unfinished.size() >= MAX_UNFINISHED) {
            throw new LimitException(MAX_UNFINISHED + " tasks are waiting already. Try again later.");
        }
        newestFirst().stream().filter(Task::hasEnded).skip(MAX_FINISHED_KEPT).forEach(old -> tasks.remove(old.id));
        Task task = new Task(RandomId.draw(random), type, job, caller.name(), work, clock);
        tasks.put(task.id, task);
        requireNonNull(runners.get(type)).execute(task::run);
        return task;
    }

    synchronized Optional<Task> find(RandomId id) {
        return Optional.ofNullable(tasks.get(id));
    }

    synchronized List<Task> newestFirst() {
        return List.copyOf(tasks.reversed().values());
    }

    /** Does not wait for ever, since nothing can stop a task on a mount that hangs. */
    @Override
    public void close() {
        newestFirst().forEach(Task::cancel);
        Background.awaitEnd(Background.run(() -> runners.values().forEach(ExecutorService::close))
                .orTimeout(MAX_STOP_SECONDS, TimeUnit.SECONDS));
    }
}
