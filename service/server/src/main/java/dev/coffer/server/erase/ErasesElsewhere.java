package dev.coffer.server.erase;

import org.springframework.stereotype.Component;
import dev.coffer.erase.Erasures;
import org.springframework.context.event.EventListener;
import dev.coffer.server.peers.Heard;
import dev.coffer.server.job.Jobs;
import dev.coffer.tree.PathPatterns;
import dev.coffer.server.peers.Peers;
import dev.coffer.encoding.RandomId;
import dev.coffer.repository.Repository;
import dev.coffer.server.task.TaskTraces;
import dev.coffer.server.peers.Topic;

/** Has this node drop what it keeps of paths that the leader erases. */
@Component
final class ErasesElsewhere {
    private final Repository repository;
    private final Jobs jobs;
    private final TaskTraces tasks;

    ErasesElsewhere(Repository repository, Jobs jobs, TaskTraces tasks) {
        this.repository = repository;
        this.jobs = jobs;
        this.tasks = tasks;
    }

    @EventListener
    void follow(Heard heard) {
        if (heard.topic() == Topic.ERASING) {
            new Erasures(repository.records()).unfinished().stream()
                    .filter(erasure -> erasure.id().equals(heard.id()))
                    .map(erasure -> erasure.value().request())
                    .forEach(request -> tasks.forgetInMemory(request::concerns, new PathPatterns(request.paths())));
        } else if (heard.topic() == Topic.ERASED) {
            // It takes long, and requests wait for this listener.
            Thread.startVirtualThread(() -> clearState(heard.id()));
        }
    }

    private void clearState(RandomId job) {
        if (job.equals(Peers.EVERYTHING)) {
            jobs.names().forEach(name -> repository.clearCachesOf(jobs.refOf(name).id()));
        } else {
            repository.clearCachesOf(job);
        }
        repository.compactState();
    }
}
