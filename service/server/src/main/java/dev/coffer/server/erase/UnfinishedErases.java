package dev.coffer.server.erase;

import dev.coffer.erase.Erasures;
import dev.coffer.error.ConflictException;
import dev.coffer.repository.Repository;
import dev.coffer.server.api.NewTaskJson;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.peers.Elected;
import dev.coffer.server.peers.Peers;
import dev.coffer.server.status.Finding;
import dev.coffer.server.status.FindingSource;
import dev.coffer.server.task.Tasks;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Shows the erases that have not ended, and goes on with those that a crash or a failure has stopped. */
@Component
final class UnfinishedErases implements FindingSource {
    private static final Logger LOG = LoggerFactory.getLogger(UnfinishedErases.class);

    private final Peers peers;
    private final Repository repository;
    private final Erasures erasures;
    private final Tasks tasks;
    private final Erasing erasing;
    private final AtomicBoolean isDue = new AtomicBoolean();

    UnfinishedErases(Repository repository, Tasks tasks, Erasing erasing, Peers peers) {
        this.peers = peers;
        this.erasing = erasing;
        this.repository = repository;
        this.erasures = new Erasures(repository.records());
        this.tasks = tasks;
    }

    @Override
    public List<Finding> ofServer(Caller caller) {
        if (!caller.mayEverywhere(Scope.MONITOR)) {
            return List.of();
        }
        return erasures.unfinished().stream()
                .limit(1)
                .map(oldest -> Finding.warning(
                        "erase-unfinished",
                        Optional.ofNullable(oldest.value().lockWait())
                                .map(wait -> "Object Lock keeps what an erase names in the store until " + wait.until()
                                        + ". A confirmed server ends the erase within an hour after that.")
                                .orElse(
                                        "An erase has not ended, so the store may still have what it names. See its task. A confirmed server tries again every hour."),
                        oldest.value().startedAt()))
                .toList();
    }

    @EventListener(Elected.class)
    void resumeSoon() {
        isDue.set(true);
    }

    @Scheduled(fixedDelay = 10, timeUnit = TimeUnit.SECONDS)
    void resumeAsNewLeader() {
        if (peers.isLeader() && isDue.getAndSet(false)) {
            resume();
        }
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.HOURS)
    void resume() {
        if (repository.isConfirmed() && peers.isLeader()) {
            erasures.unfinished().stream()
                    .filter(erasing::isDue)
                    .map(Erasing::jobOf)
                    .distinct()
                    .forEach(job -> {
                        try {
                            tasks.start(
                                    EraseTask.RESUMER,
                                    new NewTaskJson().type(TaskTypeJson.ERASE).job(job.orElse(null)));
                        } catch (ConflictException running) {
                            LOG.debug("An erase is still running. {}", running.getMessage());
                        }
                    });
        }
    }
}
