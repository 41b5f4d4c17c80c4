package dev.coffer.server.erase;

import dev.coffer.coordination.Cluster;
import dev.coffer.encoding.RandomId;
import dev.coffer.server.job.Backups;
import dev.coffer.server.task.Run;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Lets an erase wait for the backups of all nodes. */
@Component
final class RunningBackups {
    private static final Duration POLL = Duration.ofMillis(200);

    private final Backups backups;

    RunningBackups(Backups backups) {
        this.backups = backups;
    }

    /** Only for those that are running now, so that a busy server gets there too. */
    void await(Predicate<RandomId> ofJobs, Run run) {
        for (Cluster.RunningBackup backup : backups.runningAnywhere()) {
            if (ofJobs.test(backup.job()) && backups.runningAnywhere().contains(backup)) {
                run.log("Waiting for a backup of %s to end."
                        .formatted(backups.jobNameOf(backup)
                                .map(name -> "job " + name)
                                .orElse("a new job")));
                while (backups.runningAnywhere().contains(backup)) {
                    pause(run);
                }
            }
        }
    }

    static void pause(Run run) {
        LockSupport.parkNanos(POLL.toNanos());
        run.progress().throwIfCancelled();
    }
}
