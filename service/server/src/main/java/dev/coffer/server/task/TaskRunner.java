package dev.coffer.server.task;

import static java.util.Objects.requireNonNull;

import dev.coffer.concurrent.Background;
import dev.coffer.concurrent.Mutex;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.ConflictException;
import dev.coffer.error.LimitException;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.server.api.NewTaskJson;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.server.auth.Caller;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Runs tasks, and keeps their history up to date. Each type has threads of its own, so no backup holds a restore up. */
@Component
final class TaskRunner implements SmartInitializingSingleton {
    private static final int RUNNING_OF_A_TYPE = 2;
    /** Room for every job to fall due at midnight. */
    private static final int MAX_UNFINISHED = 50_000;

    private static final int MAX_FINISHED_KEPT = 200;
    private static final int MAX_STOP_SECONDS = 10;

    private final Repository repository;
    private final TaskHistory history;
    private final ApplicationEventPublisher events;
    private final InstantSource clock;
    private final RandomGenerator random;
    private final Map<TaskTypeJson, ExecutorService> threads = new EnumMap<>(TaskTypeJson.class);
    /** Held while a task is saved, so that no older state of it is saved after a newer one. */
    private final Mutex mutex = new Mutex();

    private final Map<RandomId, Task> known = new ConcurrentHashMap<>();
    private final Map<Object, Task> unfinished = new ConcurrentHashMap<>();
    private final Deque<RandomId> finished = new ArrayDeque<>();

    private record Turn(TaskTypeJson type, @Nullable String job) {}

    TaskRunner(
            Repository repository,
            TaskHistory history,
            ApplicationEventPublisher events,
            InstantSource clock,
            RandomGenerator random) {
        this.repository = repository;
        this.history = history;
        this.events = events;
        this.clock = clock;
        this.random = random;
        for (TaskTypeJson type : TaskTypeJson.values()) {
            // Platform threads, since a call to the file system would hold a virtual one's carrier.
            threads.put(
                    type,
                    Executors.newFixedThreadPool(
                            RUNNING_OF_A_TYPE,
                            Thread.ofPlatform().name(type + "-", 1).daemon().factory()));
        }
    }

    /** Ends the tasks that a crash left. Those that a read-only server sees may still be running elsewhere. */
    @Override
    public void afterSingletonsInstantiated() {
        if (repository.readOnlyReason().isEmpty()) {
            history.forEachUnfinished(task -> {
                Stored<TaskRecord> failed =
                        new Stored<>(task.id(), task.value().failed(clock.instant(), Task.INTERRUPTED));
                events.publishEvent(new TaskEnded(failed));
                history.save(failed);
            });
        }
    }

    Task start(NewTaskJson request, Caller caller, Work work) {
        Task task = new Task(RandomId.draw(random), request, caller.name(), afterIndexing(work), clock);
        mutex.run(() -> {
            if (unfinished.size() >= MAX_UNFINISHED) {
                throw new LimitException(MAX_UNFINISHED + " tasks are waiting already. Try again later.");
            }
            Task other = unfinished.putIfAbsent(turnOf(task), task);
            if (other != null) {
                throw new ConflictException(
                        "The %s task %s has not ended. Wait for it, or cancel it.".formatted(other.type, other.id));
            }
            known.put(task.id, task);
            save(task);
        });
        requireNonNull(threads.get(task.type)).execute(() -> {
            if (task.start()) {
                task.perform();
                ended(task);
            }
        });
        return task;
    }

    /** The unfinished tasks of this server, and its last finished ones. */
    Collection<Task> known() {
        return known.values();
    }

    Optional<Task> find(RandomId id) {
        return Optional.ofNullable(known.get(id));
    }

    void cancel(Task task, boolean byShutdown) {
        if (task.cancel(byShutdown)) {
            ended(task);
        }
    }

    void redact(Redaction redaction) {
        // After this, no task is saved as it was before.
        mutex.run(() -> known.values().forEach(task -> task.redact(redaction)));
        history.forEach(task -> {
            if (!redaction.applyTo(task.value()).equals(task.value())) {
                mutex.run(() -> history.change(task.id(), redaction::applyTo));
            }
        });
    }

    /** So that a crash leaves most of a long task's log. */
    @Scheduled(initialDelay = 1, fixedDelay = 1, timeUnit = TimeUnit.MINUTES)
    void saveRunning() {
        unfinished.values().stream().filter(Task::isRunning).forEach(task -> mutex.run(() -> save(task)));
    }

    /** Does not wait for ever, since nothing can stop a task on a mount that hangs. */
    @EventListener(ContextClosedEvent.class)
    void stop() {
        Background.awaitEnd(Background.run(() -> {
                    unfinished.values().forEach(task -> cancel(task, true));
                    threads.values().forEach(ExecutorService::close);
                })
                .orTimeout(MAX_STOP_SECONDS, TimeUnit.SECONDS));
    }

    /** The engine would wait too, but where no cancel reaches it, and after a backup's hooks have stopped things. */
    private Work afterIndexing(Work work) {
        return run -> {
            if (repository.indexer().rebuild().isPresent()) {
                run.log("Waiting for the index to be rebuilt.");
            }
            repository.indexer().await(run.progress()::throwIfCancelled);
            work.perform(run);
        };
    }

    private void save(Task task) {
        task.saved |= history.save(task.now());
    }

    private void ended(Task task) {
        try {
            events.publishEvent(new TaskEnded(task.now()));
        } finally {
            mutex.run(() -> {
                save(task);
                unfinished.remove(turnOf(task));
                task.announceEnd();
                finished.add(task.id);
                if (finished.size() > MAX_FINISHED_KEPT) {
                    known.remove(finished.removeFirst());
                }
            });
        }
    }

    /** No two tasks with the same turn overlap. Restores have targets of their own, and may. */
    private static Object turnOf(Task task) {
        return task.type == TaskTypeJson.RESTORE ? task.id : new Turn(task.type, task.job);
    }
}
