package dev.coffer.server.erase;

import dev.coffer.encoding.RandomId;
import dev.coffer.erase.EraseRequest;
import dev.coffer.erase.Erasures;
import dev.coffer.error.CofferException;
import dev.coffer.records.RecordType;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.server.job.Jobs;
import dev.coffer.server.peers.Heard;
import dev.coffer.server.peers.Peers;
import dev.coffer.server.peers.SharedMutex;
import dev.coffer.server.peers.Topic;
import dev.coffer.server.task.TaskTraces;
import dev.coffer.store.ObjectKind;
import dev.coffer.tree.PathPatterns;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Has every node of a cluster drop what it keeps of the paths that the leader erases, also one that was away. */
@Component
final class ErasesElsewhere {
    private static final Logger LOG = LoggerFactory.getLogger(ErasesElsewhere.class);
    private static final RecordType<LastErase> TYPE =
            new RecordType<>(ObjectKind.SETTING, "last-erase", LastErase.class, last -> List.of());

    /**
     * The last erase that a node has ended.
     *
     * @param number counts those of the repository
     * @param job null for all
     */
    private record LastErase(long number, @Nullable RandomId job) {}

    private final Repository repository;
    private final Peers peers;
    private final Jobs jobs;
    private final TaskTraces tasks;
    private final RandomId id;
    private final SharedMutex counting;

    ErasesElsewhere(Repository repository, Peers peers, Jobs jobs, TaskTraces tasks) {
        this.repository = repository;
        this.peers = peers;
        this.jobs = jobs;
        this.tasks = tasks;
        this.id = repository.hashFor("coffer last erase id").idOf("");
        this.counting = new SharedMutex(repository, "counting erases");
    }

    void noteRewritten(Stored<Erasures.Erasure> erasure) {
        peers.tell(Topic.ERASING, erasure.id());
    }

    void noteEnded(EraseRequest request) {
        if (peers.cluster().isPresent()) {
            RandomId job = request.job() == null ? null : request.job().id();
            counting.run(() -> repository.records().put(TYPE, id, new LastErase(last().number() + 1, job)));
        }
    }

    @EventListener
    void redactTasks(Heard heard) {
        if (heard.topic() == Topic.ERASING) {
            new Erasures(repository.records())
                    .unfinished().stream()
                            .filter(erasure -> erasure.id().equals(heard.id()))
                            .map(erasure -> erasure.value().request())
                            .forEach(request ->
                                    tasks.forgetInMemory(request::concerns, new PathPatterns(request.paths())));
        }
    }

    @Scheduled(fixedDelay = 2, timeUnit = TimeUnit.SECONDS)
    void clearState() {
        LastErase last = last();
        long cleared = repository.erasesCleared();
        if (last.number() == cleared) {
            return;
        }
        try {
            if (last.job() != null && last.number() == cleared + 1) {
                repository.clearCachesOf(last.job());
            } else {
                jobs.names()
                        .forEach(name ->
                                repository.clearCachesOf(jobs.refOf(name).id()));
            }
            repository.compactState();
            repository.noteErasesCleared(last.number());
        } catch (CofferException e) {
            LOG.warn("This node's state may keep something of erased paths. {}", e.getMessage());
        }
    }

    private LastErase last() {
        return repository.records().find(TYPE, id).map(Stored::value).orElse(new LastErase(0, null));
    }
}
