package dev.coffer.server.retention;

import dev.coffer.concurrent.Mutex;
import dev.coffer.error.ConflictException;
import dev.coffer.error.NotFoundException;
import dev.coffer.retention.Candidate;
import dev.coffer.retention.Expiry;
import dev.coffer.retention.Judge;
import dev.coffer.retention.Verdict;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.job.Job;
import dev.coffer.server.job.JobChanged;
import dev.coffer.server.job.Jobs;
import dev.coffer.server.task.Run;
import dev.coffer.snapshot.Snapshots;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Deletes what one job's retention lets go. */
@Component
final class Pruner {
    private final Jobs jobs;
    private final Snapshots snapshots;
    private final JobWatch watch;
    private final Archives archives;
    private final JobNotes notes;
    private final ClockWatch clock;
    private final ApplicationEventPublisher events;
    private final Mutex pruning = new Mutex();

    Pruner(
            Jobs jobs,
            Snapshots snapshots,
            JobWatch watch,
            Archives archives,
            JobNotes notes,
            ClockWatch clock,
            ApplicationEventPublisher events) {
        this.jobs = jobs;
        this.snapshots = snapshots;
        this.watch = watch;
        this.archives = archives;
        this.notes = notes;
        this.clock = clock;
        this.events = events;
    }

    /** The job may have been deleted, and have only its trash left. */
    void prune(String name, Run run) {
        pruning.run(() -> {
            Optional<Job> found = jobs.find(name);
            Job job = found.orElseGet(() -> jobs.toAppendTo(Caller.server("retention"), name));
            if (job.settings().retention().keepsEverything() && !snapshots.hasTrash(job.id())) {
                return;
            }
            ClockWatch.Sighting now = clock.look();
            if (now.pause() != null) {
                notePause(job, now.pause(), run);
                return;
            }
            try {
                applyRules(job, now.time(), run);
                Expiry expiry = job.settings().retention().expiry();
                if (found.isEmpty()) {
                    expiry = Optional.ofNullable(notes.of(name).expiry()).orElse(expiry);
                }
                emptyTrash(job, expiry, now.time(), run);
            } finally {
                events.publishEvent(new JobChanged(name));
            }
        });
    }

    private void applyRules(Job job, Instant now, Run run) {
        List<Candidate> candidates = watch.candidates(job);
        Optional<Pause> pause = watch.admit(job, candidates);
        pause.ifPresent(cause -> notePause(job, cause, run));
        // Those that were made since the clock was read would count as dated in the future, and stay.
        new Judge(candidates, job.settings().retention(), now).forEachRemaining(byRules -> {
            Verdict verdict = archives.overrule(job, byRules);
            Candidate snapshot = verdict.snapshot();
            if (verdict.fate() == Verdict.Fate.PURGE) {
                delete(job, snapshot, "purged", "it has reached maxAge", run, () -> snapshots.purge(snapshot.id()));
            } else if (verdict.fate() == Verdict.Fate.TRASH && pause.isEmpty()) {
                delete(job, snapshot, "trashed", "no rule keeps it", run, () -> snapshots.trash(snapshot.id(), now));
            }
        });
    }

    private void emptyTrash(Job job, Expiry expiry, Instant now, Run run) {
        snapshots.forEachTrashed(job.id(), snapshot -> {
            if (expiry.endsTrashOf(snapshot.value(), now)) {
                String why = expiry.exceedsMaxAge(snapshot.value().time(), now)
                        ? "it has reached maxAge"
                        : "its time in the trash is over";
                delete(
                        job,
                        Candidate.of(snapshot),
                        "purged",
                        why,
                        run,
                        () -> snapshots.purge(snapshot.id(), current -> {
                            if (!expiry.endsTrashOf(current, now)) {
                                throw new ConflictException("It was undeleted.");
                            }
                        }));
            }
        });
    }

    private static void delete(Job job, Candidate snapshot, String counter, String why, Run run, Runnable deletion) {
        run.progress().throwIfCancelled();
        try {
            deletion.run();
            run.progress().count(counter + "Snapshots", 1);
            run.log("%s: %s %s of %s, since %s.".formatted(job.name(), counter, snapshot.id(), snapshot.time(), why));
        } catch (ConflictException | NotFoundException changedMeanwhile) {
            run.log("%s: left %s alone. %s".formatted(job.name(), snapshot.id(), changedMeanwhile.getMessage()));
        }
    }

    private static void notePause(Job job, Pause pause, Run run) {
        run.progress().count("pausedJobs", 1);
        run.log(job.name() + ": retention is paused. " + pause.cause());
    }
}
