package dev.coffer.server.task;

import dev.coffer.encoding.RandomId;
import dev.coffer.error.ConflictException;
import dev.coffer.records.Listing;
import dev.coffer.records.Stored;
import dev.coffer.server.api.NewTaskJson;
import dev.coffer.server.api.TaskStateJson;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.peers.Peers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Starts, finds and lists tasks: this server's own, and those in the repository's history. */
@Component
public final class Tasks {
    private static final Caller SCHEDULE = Caller.server("schedule");

    private final TaskKinds kinds;
    private final Dispatcher dispatcher;
    private final TaskRunner runner;
    private final TaskHistory history;
    private final Peers peers;
    private final RandomGenerator random;

    Tasks(
            TaskKinds kinds,
            Dispatcher dispatcher,
            TaskRunner runner,
            TaskHistory history,
            Peers peers,
            RandomGenerator random) {
        this.kinds = kinds;
        this.dispatcher = dispatcher;
        this.runner = runner;
        this.history = history;
        this.peers = peers;
        this.random = random;
    }

    /** Refuses a task that would overlap with another of its type and job. */
    public Stored<TaskRecord> start(Caller caller, NewTaskJson request) {
        Placement.Order order = new Placement.Order(request, caller);
        return dispatcher.start(RandomId.draw(random), order, kinds.checked(order), false);
    }

    /**
     * Checks the request only when its turn comes, so that a refusal shows as a failed task.
     *
     * @return empty if it would overlap with another of its type and job
     */
    public Optional<RandomId> startScheduled(RandomId id, NewTaskJson request) {
        Placement.Order order = new Placement.Order(request, SCHEDULE);
        try {
            return Optional.of(dispatcher
                    .start(id, order, kinds.checkedInItsTurn(order), true)
                    .id());
        } catch (ConflictException overlap) {
            return Optional.empty();
        }
    }

    public Optional<Stored<TaskRecord>> find(RandomId id) {
        return runner.find(id).map(Task::shown).or(() -> history.find(id));
    }

    /** The last task of a type that was about the whole repository, and succeeded or failed. */
    public Optional<Stored<TaskRecord>> lastEnded(TaskTypeJson type) {
        return history
                .list(
                        "",
                        task -> task.type() == type
                                && Set.of(TaskStateJson.SUCCEEDED, TaskStateJson.FAILED)
                                        .contains(task.state()),
                        null,
                        1)
                .items()
                .stream()
                .findFirst();
    }

    /** Those that are running now, on any node. */
    public List<Stored<TaskRecord>> running() {
        List<Stored<TaskRecord>> running = new ArrayList<>(
                runner.known().stream().filter(Task::isRunning).map(Task::shown).toList());
        if (peers.cluster().isPresent()) {
            history.forEachRunning(task -> {
                if (runner.find(task.id()).isEmpty()) {
                    running.add(task);
                }
            });
        }
        return running;
    }

    public boolean hasUnfinishedHere() {
        return runner.hasUnfinished();
    }

    void cancel(RandomId id) {
        dispatcher.cancel(id);
    }

    /** Newest first. Tasks that could not be saved come before the history, with their ids as cursors. */
    Listing<Stored<TaskRecord>> list(Caller caller, TaskFilter filter, @Nullable String cursor, int limit) {
        Predicate<TaskRecord> wanted = task -> task.isVisibleTo(caller, Scope.MONITOR) && filter.matches(task);
        List<Stored<TaskRecord>> unsaved = runner.known().stream()
                .filter(task -> task.saved == null)
                .map(Task::shown)
                .filter(task -> wanted.test(task.value()))
                .sorted(Comparator.comparing(
                                (Stored<TaskRecord> task) -> task.value().createdAt())
                        .reversed())
                .toList();
        boolean inHistory = cursor != null && RandomId.parse(cursor).isEmpty();
        int skipped = inHistory
                ? unsaved.size()
                : 1
                        + unsaved.stream()
                                .map(task -> task.id().toString())
                                .toList()
                                .indexOf(String.valueOf(cursor));
        List<Stored<TaskRecord>> items =
                new ArrayList<>(unsaved.stream().skip(skipped).limit(limit).toList());
        if (items.size() == limit) {
            return new Listing<>(items, items.getLast().id().toString());
        }
        String from = inHistory ? cursor : null;
        int room = limit - items.size();
        Listing<Stored<TaskRecord>> saved = filter.onlyUnfinished()
                ? history.listUnfinished(wanted, from, room)
                : history.list(filter.job(), wanted, from, room);
        saved.items().stream()
                .map(task -> runner.find(task.id()).map(Task::shown).orElse(task))
                // Its end may not have been saved.
                .filter(task -> wanted.test(task.value()))
                .forEach(items::add);
        return new Listing<>(items, saved.next());
    }
}
