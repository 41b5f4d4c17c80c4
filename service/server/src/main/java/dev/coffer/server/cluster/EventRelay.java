package dev.coffer.server.cluster;

import dev.coffer.encoding.RandomId;
import dev.coffer.repository.Repository;
import dev.coffer.server.job.JobChanged;
import dev.coffer.server.job.Jobs;
import dev.coffer.server.peers.Heard;
import dev.coffer.server.peers.Peers;
import dev.coffer.server.peers.Topic;
import dev.coffer.server.setup.RepositoryRefreshed;
import dev.coffer.server.status.FindingsChanged;
import dev.coffer.server.task.Tasks;
import java.util.Optional;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Has the events that keep a server's memory fresh happen on every node. */
@Component
final class EventRelay {
    private final Repository repository;
    private final Peers peers;
    private final Jobs jobs;
    private final Tasks tasks;
    private final ApplicationEventPublisher events;
    private final ThreadLocal<Boolean> repeating = ThreadLocal.withInitial(() -> false);

    EventRelay(Peers peers, Jobs jobs, Tasks tasks, ApplicationEventPublisher events, Repository repository) {
        this.repository = repository;
        this.peers = peers;
        this.jobs = jobs;
        this.tasks = tasks;
        this.events = events;
    }

    @EventListener
    void tell(JobChanged job) {
        tell(Topic.JOB_CHANGED, jobs.refOf(job.name()).id());
    }

    @EventListener(FindingsChanged.class)
    void tellOfFindings() {
        tell(Topic.FINDINGS_CHANGED, Peers.EVERYTHING);
    }

    @EventListener
    void repeat(Heard heard) {
        if (heard.topic() == Topic.JOB_CHANGED && jobs.nameOf(heard.id()).isEmpty()) {
            repository.clearCachesOf(heard.id());
        }
        repeating.set(true);
        try {
            eventFor(heard).ifPresent(events::publishEvent);
        } finally {
            repeating.remove();
        }
    }

    private Optional<?> eventFor(Heard heard) {
        return switch (heard.topic()) {
            // The name of a job that was deleted is not to be had.
            case JOB_CHANGED ->
                Optional.of(jobs.nameOf(heard.id()).<Object>map(JobChanged::new).orElseGet(RepositoryRefreshed::new));
            case FINDINGS_CHANGED -> Optional.of(new FindingsChanged());
            case REPOSITORY_CHANGED -> Optional.of(new RepositoryRefreshed());
            case TASK_ENDED ->
                tasks.find(heard.id())
                        .filter(task -> task.value().job() == null)
                        .map(task -> new RepositoryRefreshed());
            case CANCEL_TASK, YIELD_UPLOAD, ERASING -> Optional.empty();
        };
    }

    private void tell(Topic topic, RandomId id) {
        if (!repeating.get()) {
            peers.tell(topic, id);
        }
    }
}
