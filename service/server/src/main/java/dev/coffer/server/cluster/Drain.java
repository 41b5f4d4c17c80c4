package dev.coffer.server.cluster;

import dev.coffer.server.job.Backups;
import dev.coffer.server.peers.Peers;
import dev.coffer.server.setup.Settings;
import dev.coffer.server.task.Tasks;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.availability.AvailabilityChangeEvent;
import org.springframework.boot.availability.ReadinessState;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Lets a node that is asked to stop end its work first. It is no longer ready then, and still answers. */
@Component
final class Drain {
    private static final Logger LOG = LoggerFactory.getLogger(Drain.class);
    private static final Duration POLL = Duration.ofMillis(100);

    private final Peers peers;
    private final Backups backups;
    private final Tasks tasks;
    private final Duration limit;

    Drain(Peers peers, Backups backups, Tasks tasks, Settings settings) {
        this.peers = peers;
        this.backups = backups;
        this.tasks = tasks;
        this.limit = settings.cluster().drain();
    }

    /** Spring says this before it stops anything. */
    @EventListener
    void drain(AvailabilityChangeEvent<ReadinessState> event) {
        if (event.getState() == ReadinessState.REFUSING_TRAFFIC) {
            peers.cluster().ifPresent(cluster -> {
                LOG.info("This node is draining, for at most {} seconds.", limit.toSeconds());
                long deadline = System.nanoTime() + limit.toNanos();
                cluster.membership().drain();
                // A load balancer that does not ask for readiness goes on sending backups, which must not hold it up.
                List<Backups.Running> running = backups.running();
                while ((running.stream().anyMatch(Backups.Running::isRunning) || tasks.hasUnfinishedHere())
                        && System.nanoTime() - deadline < 0) {
                    LockSupport.parkNanos(POLL.toNanos());
                }
            });
        }
    }
}
