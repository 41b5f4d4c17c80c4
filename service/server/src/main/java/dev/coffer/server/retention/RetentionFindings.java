package dev.coffer.server.retention;

import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.job.Job;
import dev.coffer.server.status.Finding;
import dev.coffer.server.status.FindingSource;
import dev.coffer.snapshot.Snapshots;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Tells of pauses. A clock jump is also told for each job that it holds up, since only those reach channels. */
@Component
final class RetentionFindings implements FindingSource {
    private final ClockWatch clock;
    private final JobWatch jobs;
    private final Snapshots snapshots;

    RetentionFindings(ClockWatch clock, JobWatch jobs, Snapshots snapshots) {
        this.clock = clock;
        this.jobs = jobs;
        this.snapshots = snapshots;
    }

    @Override
    public List<Finding> ofServer(Caller caller) {
        return clock
                .pause()
                .filter(pause -> caller.mayEverywhere(Scope.MONITOR))
                .map(pause -> Finding.error(
                        "clock-jumped",
                        pause.cause()
                                + " No retention runs and no trash is emptied. Check the clock, then POST /api/v1/jobs/JOB/retention/resume for any job.",
                        pause.since()))
                .stream()
                .toList();
    }

    @Override
    public List<Finding> ofJob(Job job) {
        Optional<Pause> byClock = clock.pause()
                .filter(pause -> !job.settings().retention().keepsEverything() || snapshots.hasTrash(job.id()));
        return jobs
                .glance(job)
                .map(pause -> byClock.map(jump -> new Pause(pause.since(), pause.cause() + " " + jump.cause()))
                        .orElse(pause))
                .or(() -> byClock)
                .map(pause -> Finding.error(
                        "retention-paused",
                        "Retention is paused. %s Put right what is wrong, then POST /api/v1/jobs/%s/retention/resume."
                                .formatted(pause.cause(), job.name()),
                        pause.since()))
                .stream()
                .toList();
    }
}
