package dev.coffer.server.task;

import static java.util.Objects.requireNonNull;

import dev.coffer.concurrent.Mutex;
import dev.coffer.coordination.Change;
import dev.coffer.coordination.Member;
import dev.coffer.coordination.Roster;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.CofferException;
import dev.coffer.error.ConflictException;
import dev.coffer.error.LimitException;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.server.api.NewTaskJson;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.server.peers.Heard;
import dev.coffer.server.peers.Peers;
import dev.coffer.server.peers.Topic;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Finds the node for each task: the leader for maintenance, each node in turn for what is scheduled, and else the one that
 * was asked. A task is handed over by its record, so it needs no way from one node to another.
 */
@Component
final class Dispatcher {
    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);
    private static final Set<TaskTypeJson> MAINTENANCE = Set.of(
            TaskTypeJson.RECLAIM,
            TaskTypeJson.RETENTION,
            TaskTypeJson.VERIFY,
            TaskTypeJson.REPAIR,
            TaskTypeJson.ERASE,
            TaskTypeJson.REPLICATE);

    private final Repository repository;
    private final Peers peers;
    private final TaskKinds kinds;
    private final TaskRunner runner;
    private final TaskHistory history;
    private final InstantSource clock;
    private final AtomicInteger turn = new AtomicInteger();
    private final Mutex takingOrders = new Mutex();

    Dispatcher(
            Repository repository,
            Peers peers,
            TaskKinds kinds,
            TaskRunner runner,
            TaskHistory history,
            InstantSource clock) {
        this.repository = repository;
        this.peers = peers;
        this.kinds = kinds;
        this.runner = runner;
        this.history = history;
        this.clock = clock;
    }

    /** Refuses a task that would overlap with another of its type and job. One with this id is not started again. */
    Stored<TaskRecord> start(RandomId id, Placement.Order order, Work work, boolean scheduled) {
        NewTaskJson request = order.request();
        Function<@Nullable Placement, Task> task =
                place -> new Task(id, request, order.caller().name(), clock.instant(), place, work, clock);
        Optional<Member> self = peers.self();
        if (request.getType() == TaskTypeJson.BACKUP) {
            peers.requireMember();
        }
        if (self.isEmpty() || request.getType() == TaskTypeJson.RESTORE) {
            return history.find(id)
                    .orElseGet(() ->
                            runner.start(task.apply(self.map(Placement::on).orElse(null))));
        }
        return inTurn(
                request,
                () -> history.find(id).orElseGet(() -> {
                    history.unfinishedOf(request.getType(), request.getJob()).ifPresent(other -> {
                        throw TaskRunner.overlapWith(request.getType(), other.id());
                    });
                    Member node = choose(self.get(), request.getType(), scheduled);
                    return node.id().equals(self.get().id())
                            ? runner.start(task.apply(Placement.on(node)))
                            : history.add(
                                    task.apply(Placement.on(node).with(order)).now());
                }));
    }

    @Scheduled(fixedDelay = 200)
    void takeOrders() {
        try {
            peers.self()
                    .ifPresent(self ->
                            takingOrders.run(() -> history.ordersFor(self.id()).forEach(this::take)));
        } catch (CofferException e) {
            LOG.warn("A task from another node has to wait. {}", e.getMessage());
        }
    }

    @EventListener
    void cancelIfAsked(Heard heard) {
        if (heard.topic() == Topic.CANCEL_TASK) {
            cancelHere(heard.id());
        }
    }

    void cancel(RandomId id) {
        if (!cancelHere(id) && peers.cluster().isPresent()) {
            repository.coordinator().announce(new Change.Note(Topic.CANCEL_TASK.name(), id));
        }
    }

    private boolean cancelHere(RandomId id) {
        takeOrders();
        Optional<Task> task = runner.find(id);
        task.ifPresent(own -> runner.cancel(own, false));
        return task.isPresent();
    }

    private Member choose(Member self, TaskTypeJson type, boolean scheduled) {
        Roster roster = peers.cluster().orElseThrow().membership().rosterNow();
        if (MAINTENANCE.contains(type)) {
            return roster.leader().orElse(self);
        }
        List<Member> active = roster.members().stream()
                .filter(node -> node.state() == Member.State.ACTIVE)
                .toList();
        return active.isEmpty() || (!scheduled && self.state() == Member.State.ACTIVE)
                ? self
                : active.get(Math.floorMod(turn.getAndIncrement(), active.size()));
    }

    /** The record stays an order if saving it fails, though the task has started. */
    private void take(Stored<TaskRecord> ordered) {
        TaskRecord record = ordered.value();
        Placement place = requireNonNull(record.placement());
        Placement.Order order = requireNonNull(place.order());
        if (runner.find(ordered.id()).isEmpty()) {
            try {
                runner.start(new Task(
                        ordered.id(),
                        order.request(),
                        record.createdBy(),
                        record.createdAt(),
                        place.with(null),
                        kinds.checkedInItsTurn(order),
                        clock));
            } catch (ConflictException | LimitException refused) {
                history.save(new Stored<>(ordered.id(), record.failed(clock.instant(), refused.getMessage())));
            }
        }
    }

    private <T> T inTurn(NewTaskJson request, Supplier<T> work) {
        return repository.coordinator().exclusively("task " + request.getType() + " of " + request.getJob(), work);
    }
}
