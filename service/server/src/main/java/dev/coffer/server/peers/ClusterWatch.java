package dev.coffer.server.peers;

import dev.coffer.coordination.Member;
import dev.coffer.encoding.RandomId;
import dev.coffer.server.setup.RepositoryRefreshed;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Keeps this node in its cluster, and level with it between requests. */
@Component
final class ClusterWatch {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterWatch.class);

    private final Peers peers;
    private final ApplicationEventPublisher events;
    private final Semaphore announced = new Semaphore(0);
    private Set<RandomId> lastMembers = Set.of();
    private volatile boolean stopping;

    ClusterWatch(Peers peers, ApplicationEventPublisher events) {
        this.peers = peers;
        this.events = events;
    }

    @EventListener(ApplicationReadyEvent.class)
    void start() {
        peers.cluster().ifPresent(cluster -> {
            cluster.watch(announced::release);
            Thread.ofVirtual().name("follow").start(this::follow);
        });
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void tend() {
        peers.cluster().ifPresent(cluster -> {
            cluster.membership().tend();
            // A watch may have broken.
            announced.release();
            Set<RandomId> members = cluster.membership().roster().members().stream()
                    .map(Member::id)
                    .collect(Collectors.toSet());
            // A node that has lost its lease may have left something untold, and this one unheard.
            if (!members.containsAll(lastMembers) || (lastMembers.isEmpty() && !members.isEmpty())) {
                events.publishEvent(new RepositoryRefreshed());
            }
            lastMembers = members;
            peers.noteLeadership();
        });
    }

    @EventListener(ContextClosedEvent.class)
    void stop() {
        stopping = true;
        announced.release();
    }

    private void follow() {
        for (announced.acquireUninterruptibly(); !stopping; announced.acquireUninterruptibly()) {
            announced.drainPermits();
            try {
                peers.catchUp();
            } catch (RuntimeException e) {
                LOG.warn("This node is behind the others. {}", e.getMessage());
            }
        }
    }
}
