package dev.coffer.server.task;

import dev.coffer.coordination.Roster;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.CofferException;
import dev.coffer.records.Stored;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.server.peers.Peers;
import dev.coffer.server.peers.Topic;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Ends the tasks that nobody is running any more: after a crash, or after a node has lost its lease. */
@Component
final class Orphans implements SmartInitializingSingleton {
    private static final Logger LOG = LoggerFactory.getLogger(Orphans.class);

    /** A restore goes on without a lease, and its node claims it again when it is back. */
    private static final Duration TIME_TO_RETURN = Duration.ofSeconds(30);

    private final Map<Optional<RandomId>, Instant> lostSince = new HashMap<>();
    private final Peers peers;
    private final TaskHistory history;
    private final ApplicationEventPublisher events;
    private final InstantSource clock;

    Orphans(Peers peers, TaskHistory history, ApplicationEventPublisher events, InstantSource clock) {
        this.peers = peers;
        this.history = history;
        this.events = events;
        this.clock = clock;
    }

    /** Those that a read-only server sees may still be running elsewhere. */
    @Override
    public void afterSingletonsInstantiated() {
        if (peers.cluster().isEmpty() && peers.isLeader()) {
            history.forEachUnfinished(this::fail);
        }
    }

    @Scheduled(fixedDelay = 2, timeUnit = TimeUnit.SECONDS)
    void endThoseOfLostNodes() {
        try {
            peers.cluster().filter(cluster -> peers.isLeader()).ifPresent(cluster -> {
                // Tasks before nodes, so that no node is missed for having just joined.
                List<Optional<RandomId>> busy = history.membersWithUnfinished();
                Roster roster = cluster.membership().rosterNow();
                // A node that has left in order has told of its tasks' ends before.
                cluster.follow();
                Instant now = clock.instant();
                lostSince.keySet().retainAll(busy);
                for (Optional<RandomId> member : busy) {
                    if (member.flatMap(roster::find).isEmpty()) {
                        boolean mayReturn = now.isBefore(
                                lostSince.computeIfAbsent(member, first -> now).plus(TIME_TO_RETURN));
                        history.forEachUnfinishedOf(member, task -> {
                            if (task.value().type() != TaskTypeJson.RESTORE || !mayReturn) {
                                fail(task);
                            }
                        });
                    }
                }
            });
        } catch (CofferException e) {
            LOG.warn("The tasks of a lost node were not ended. {}", e.getMessage());
        }
    }

    private void fail(Stored<TaskRecord> task) {
        Stored<TaskRecord> failed = new Stored<>(task.id(), task.value().failed(clock.instant(), Task.INTERRUPTED));
        events.publishEvent(new TaskEnded(failed));
        history.save(failed);
        peers.tell(Topic.TASK_ENDED, task.id());
    }
}
