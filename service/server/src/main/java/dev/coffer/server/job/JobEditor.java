package dev.coffer.server.job;

import dev.coffer.encoding.RandomId;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.ConflictException;
import dev.coffer.error.InvalidInputException;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.server.api.JobSettingsJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.JobPattern;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.peers.SharedMutex;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.snapshot.Snapshots;
import java.time.InstantSource;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Changes jobs and their defaults, one change at a time, and tells the other features. */
@Component
final class JobEditor {
    /** Else an admin of one job could read what the others do, run their commands, or fill the store. */
    private static final Set<String> FOR_ADMINS_OF_ALL = Set.of("source", "hooks", "quota");

    /** A saved job, and the names of the settings that differ from before. */
    record Change(Job job, boolean made, SortedSet<String> fields) {}

    private final Jobs jobs;
    private final JobDefaults defaults;
    private final SettingsChecks checks;
    private final Snapshots snapshots;
    private final Backups backups;
    private final Failures failures;
    private final ApplicationEventPublisher events;
    private final InstantSource clock;
    private final SharedMutex editing;

    JobEditor(
            Repository repository,
            Jobs jobs,
            JobDefaults defaults,
            SettingsChecks checks,
            Snapshots snapshots,
            Backups backups,
            Failures failures,
            ApplicationEventPublisher events,
            InstantSource clock) {
        this.jobs = jobs;
        this.defaults = defaults;
        this.checks = checks;
        this.snapshots = snapshots;
        this.backups = backups;
        this.failures = failures;
        this.events = events;
        this.clock = clock;
        this.editing = new SharedMutex(repository, "editing jobs");
    }

    /** {@code edit} gets the job as it is, and no other change comes between that and its result. */
    Change change(Caller caller, String name, Function<Optional<Job>, JobSettingsJson> edit) {
        Change change = editing.get(() -> {
            Optional<Job> old = jobs.find(caller, Scope.ADMIN, name);
            JobSettingsJson after = edit.apply(old);
            SortedSet<String> fields = check(caller, old, after);
            return new Change(
                    old.filter(same -> fields.isEmpty()).orElseGet(() -> jobs.save(name, after)),
                    old.isEmpty(),
                    fields);
        });
        events.publishEvent(new JobChanged(name));
        return change;
    }

    /** Refuses what a change would refuse, and gives the names of the settings that would differ. */
    SortedSet<String> check(Caller caller, Optional<Job> old, JobSettingsJson after) {
        JobSettingsJson before = old.map(Job::own).orElseGet(JobSettingsJson::new);
        SortedSet<String> fields = SettingsTree.differences(before, after);
        if (fields.stream().anyMatch(FOR_ADMINS_OF_ALL::contains)) {
            caller.requireEverywhere(Scope.ADMIN);
        }
        checks.check(before, after);
        return fields;
    }

    void delete(Caller caller, String name, boolean trashSnapshots, Consumer<Job> precondition) {
        try {
            editing.run(() -> {
                Job job = jobs.get(caller, Scope.ADMIN, name);
                precondition.accept(job);
                if (job.own().getQuota() != null) {
                    caller.requireEverywhere(Scope.ADMIN);
                }
                backups.withoutCommits(job, () -> remove(job, trashSnapshots));
            });
        } finally {
            events.publishEvent(new JobChanged(name));
        }
    }

    /** Not while a job is being deleted, which would stop halfway. Null releases the hold. */
    Stored<Snapshot> setHold(RandomId snapshot, Snapshot.@Nullable Hold hold) {
        return editing.get(() -> snapshots.setHold(snapshot, hold));
    }

    /** As {@link #check}. */
    SortedSet<String> checkDefaults(JobDefaults.Rule rule) {
        if (!JobPattern.isValid(rule.pattern())) {
            throw new InvalidInputException(
                    Spelling.quote(rule.pattern()) + " is not a job's name with up to three *.");
        }
        if (rule.settings().getSource() != null) {
            throw new InvalidInputException("The field source cannot be a default. Give it to each job.");
        }
        JobSettingsJson before =
                defaults.find(rule.pattern()).map(old -> old.value().settings()).orElseGet(JobSettingsJson::new);
        checks.check(before, rule.settings());
        return SettingsTree.differences(before, rule.settings());
    }

    void putDefaults(JobDefaults.Rule rule) {
        editing.run(() -> {
            if (!checkDefaults(rule).isEmpty() || defaults.find(rule.pattern()).isEmpty()) {
                defaults.put(rule);
                announceAll(rule.pattern());
            }
        });
    }

    void deleteDefaults(String pattern) {
        editing.run(() -> defaults.delete(pattern));
        announceAll(pattern);
    }

    private void remove(Job job, boolean trashSnapshots) {
        if (!trashSnapshots && snapshots.latest(job.id()).isPresent()) {
            throw new ConflictException(
                    "The job %s has snapshots, so it was not deleted. To keep them, pause it. To move them to the trash with it, add trashSnapshots=true."
                            .formatted(job.name()));
        }
        if (trashSnapshots) {
            refuseIfHeld(job);
            snapshots.forEach(job.id(), snapshot -> snapshots.trash(snapshot.id(), clock.instant()));
        }
        events.publishEvent(new JobDeleting(job.name()));
        failures.forget(job);
        jobs.delete(job);
    }

    private void refuseIfHeld(Job job) {
        snapshots.forEach(job.id(), snapshot -> {
            if (snapshot.value().hold() != null) {
                throw new ConflictException(
                        "The snapshot %s has a hold, so the job %s was not deleted. Release that first."
                                .formatted(snapshot.id(), job.name()));
            }
        });
    }

    private void announceAll(String pattern) {
        jobs.names().stream()
                .filter(name -> JobPattern.matches(pattern, name))
                .forEach(name -> events.publishEvent(new JobChanged(name)));
    }
}
