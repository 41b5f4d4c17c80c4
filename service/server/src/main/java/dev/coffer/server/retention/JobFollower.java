package dev.coffer.server.retention;

import dev.coffer.error.CofferException;
import dev.coffer.repository.Repository;
import dev.coffer.retention.Expiry;
import dev.coffer.server.api.RetentionJson;
import dev.coffer.server.job.Job;
import dev.coffer.server.job.JobChanged;
import dev.coffer.server.job.Jobs;
import dev.coffer.server.retention.JobNotes.Note;
import dev.coffer.snapshot.Snapshots;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Notes what a later run must know of a job as it is now. */
@Component
final class JobFollower {
    private static final Logger LOG = LoggerFactory.getLogger(JobFollower.class);

    private final Repository repository;
    private final Jobs jobs;
    private final Snapshots snapshots;
    private final JobNotes notes;
    private final ClockWatch clock;

    JobFollower(Repository repository, Jobs jobs, Snapshots snapshots, JobNotes notes, ClockWatch clock) {
        this.repository = repository;
        this.jobs = jobs;
        this.snapshots = snapshots;
        this.notes = notes;
        this.clock = clock;
    }

    /** The change has been made, so this must not fail it. */
    @EventListener
    void follow(JobChanged event) {
        try {
            if (repository.readOnlyReason().isEmpty()) {
                jobs.find(event.name()).ifPresentOrElse(this::noteChanged, () -> noteDeleted(event.name()));
            }
        } catch (CofferException e) {
            LOG.warn("The retention of job {} was not noted. {}", event.name(), e.getMessage());
        }
    }

    private void noteChanged(Job job) {
        if (!job.settings().retention().keepsEverything() || snapshots.hasTrash(job.id())) {
            clock.begin();
        }
        Expiry given = job.settings().retention().expiry();
        Expiry builtIn = job.settings().retentionOf(new RetentionJson()).expiry();
        Expiry expiry = given.equals(builtIn) ? null : given;
        if (!Objects.equals(expiry, notes.of(job.name()).expiry())) {
            notes.change(job.name(), old -> new Note(old.baseline(), old.pause(), expiry));
        }
    }

    private void noteDeleted(String job) {
        boolean hasTrash = snapshots.jobsWithTrash().stream()
                .anyMatch(other -> other.name().equals(job));
        if (hasTrash) {
            clock.begin();
        }
        notes.change(job, old -> new Note(null, null, hasTrash ? old.expiry() : null));
    }
}
