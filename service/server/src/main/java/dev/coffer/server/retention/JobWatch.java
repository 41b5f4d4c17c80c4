package dev.coffer.server.retention;

import dev.coffer.error.CofferException;
import dev.coffer.repository.Repository;
import dev.coffer.retention.Arrivals;
import dev.coffer.retention.Candidate;
import dev.coffer.server.job.Job;
import dev.coffer.server.retention.JobNotes.Note;
import dev.coffer.snapshot.Snapshots;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Pauses a job's keep rules when its new snapshots are a flood, or much smaller than usual. */
@Component
final class JobWatch {
    private static final Logger LOG = LoggerFactory.getLogger(JobWatch.class);

    /** Few enough to read after every backup. What they do not show, the next run finds. */
    private static final int GLANCE_SNAPSHOTS = 100;

    private final Repository repository;
    private final Snapshots snapshots;
    private final JobNotes notes;
    private final InstantSource clock;

    JobWatch(Repository repository, Snapshots snapshots, JobNotes notes, InstantSource clock) {
        this.repository = repository;
        this.snapshots = snapshots;
        this.notes = notes;
        this.clock = clock;
    }

    /** Newest first. */
    List<Candidate> candidates(Job job) {
        return Candidate.allOf(snapshots, job.id());
    }

    /** Changes nothing. */
    Optional<Pause> pauseFor(Job job, List<Candidate> candidates) {
        return pauseFor(job, candidates, notes.of(job.name()));
    }

    /** Pauses the job if its newest snapshots call for that. */
    Optional<Pause> glance(Job job) {
        Note note = notes.of(job.name());
        if (note.pause() != null || !job.settings().retention().hasKeepRules()) {
            return Optional.ofNullable(note.pause());
        }
        List<Candidate> newest = snapshots.list(job.id(), false, any -> true, null, GLANCE_SNAPSHOTS).items().stream()
                .map(Candidate::of)
                .toList();
        if (pauseFor(job, newest, note).isEmpty()) {
            return Optional.empty();
        }
        // Older ones may show that this is usual.
        List<Candidate> all = candidates(job);
        if (repository.readOnlyReason().isEmpty()) {
            try {
                return Optional.ofNullable(notes.change(
                                job.name(),
                                old -> new Note(
                                        old.baseline(), pauseFor(job, all, old).orElse(null), old.expiry()))
                        .pause());
            } catch (CofferException e) {
                LOG.warn("The pause of job {} was not saved. {}", job.name(), e.getMessage());
            }
        }
        return pauseFor(job, all);
    }

    /** Before a run: either the snapshots count as normal from now on, or the job is paused. */
    Optional<Pause> admit(Job job, List<Candidate> candidates) {
        return Optional.ofNullable(notes.change(
                        job.name(),
                        old -> pauseFor(job, candidates, old)
                                .map(pause -> new Note(old.baseline(), pause, old.expiry()))
                                .orElseGet(() -> accepting(job, candidates, old)))
                .pause());
    }

    void resume(Job job) {
        List<Candidate> all = candidates(job);
        notes.change(job.name(), old -> accepting(job, all, old));
    }

    private Optional<Pause> pauseFor(Job job, List<Candidate> candidates, Note note) {
        return Optional.ofNullable(note.pause())
                .or(() -> new Arrivals(candidates, note.baseline(), clock.instant())
                        .alarm(job.settings().retention(), job.settings().shrinkPercent())
                        .map(cause -> new Pause(clock.instant(), cause)));
    }

    private Note accepting(Job job, List<Candidate> candidates, Note old) {
        return new Note(
                job.settings().retention().hasKeepRules()
                        ? new Arrivals(candidates, old.baseline(), clock.instant()).accepted()
                        : null,
                null,
                old.expiry());
    }
}
