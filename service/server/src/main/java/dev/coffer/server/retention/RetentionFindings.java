package dev.coffer.server.retention;

import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.job.Job;
import dev.coffer.server.status.Finding;
import dev.coffer.server.status.FindingSource;
import dev.coffer.snapshot.Snapshots;
import java.util.List;
import org.springframework.stereotype.Component;

/** Tells of pauses. A clock jump is one error of the server, and only a warning of each job that it holds up. */
@Component
final class RetentionFindings implements FindingSource {
    private static final String PAUSED = "retention-paused";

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
        return jobs
                .glance(job)
                .map(pause -> Finding.error(PAUSED, detail(job, pause), pause.since()))
                .or(() -> clock.pause()
                        .filter(pause -> !job.settings().retention().keepsEverything() || snapshots.hasTrash(job.id()))
                        .map(pause -> Finding.warning(PAUSED, detail(job, pause), pause.since())))
                .stream()
                .toList();
    }

    private static String detail(Job job, Pause pause) {
        return "Retention is paused. %s Put right what is wrong, then POST /api/v1/jobs/%s/retention/resume."
                .formatted(pause.cause(), job.name());
    }
}
