package dev.coffer.server.schedule;

import dev.coffer.concurrent.Mutex;
import dev.coffer.repository.Repository;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.server.http.Problem;
import dev.coffer.server.job.Job;
import dev.coffer.server.job.JobChanged;
import dev.coffer.server.job.JobSettings;
import dev.coffer.server.job.Jobs;
import dev.coffer.server.peers.Elected;
import dev.coffer.server.peers.Peers;
import dev.coffer.server.setup.RepositoryRefreshed;
import dev.coffer.server.task.Tasks;
import dev.coffer.snapshot.Snapshots;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Looks at the clock every second, and never sleeps until a run: so a clock that jumps or a machine that was suspended misses none. */
@Component
final class Scheduler {
    private static final Logger LOG = LoggerFactory.getLogger(Scheduler.class);

    private final Peers peers;
    private final Repository repository;
    private final Jobs jobs;
    private final Snapshots snapshots;
    private final Tasks tasks;
    private final Bookmarks bookmarks;
    private final MaintenancePlans maintenance;
    private final InstantSource clock;
    private final Set<String> changedJobs = ConcurrentHashMap.newKeySet();
    private final Map<Series, Appointment> appointments = new HashMap<>();
    private final Map<Object, String> warnings = new HashMap<>();
    private final AtomicBoolean allChanged = new AtomicBoolean(true);
    private final Mutex ticking = new Mutex();
    /** Whether the repository was confirmed when its own tasks were planned; null before that. */
    private @Nullable Boolean plannedAsConfirmed;

    Scheduler(
            Repository repository,
            Jobs jobs,
            Snapshots snapshots,
            Tasks tasks,
            Bookmarks bookmarks,
            MaintenancePlans maintenance,
            InstantSource clock,
            Peers peers) {
        this.peers = peers;
        this.maintenance = maintenance;
        this.repository = repository;
        this.jobs = jobs;
        this.snapshots = snapshots;
        this.tasks = tasks;
        this.bookmarks = bookmarks;
        this.clock = clock;
    }

    @EventListener
    void planAgain(JobChanged job) {
        changedJobs.add(job.name());
    }

    @EventListener(RepositoryRefreshed.class)
    void planAllAgain() {
        allChanged.set(true);
    }

    /** The leader before has moved the bookmarks. */
    @EventListener(Elected.class)
    void startOver() {
        ticking.run(() -> {
            appointments.clear();
            plannedAsConfirmed = null;
            planAllAgain();
        });
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void tick() {
        if (!peers.isLeader()) {
            return;
        }
        ticking.run(() -> {
            if (allChanged.getAndSet(false)) {
                changedJobs.addAll(jobs.names());
                appointments.keySet().stream()
                        .map(Series::job)
                        .filter(Objects::nonNull)
                        .forEach(changedJobs::add);
            }
            for (String name : List.copyOf(changedJobs)) {
                changedJobs.remove(name);
                if (!apartFromOthers(name, () -> plan(name))) {
                    changedJobs.add(name);
                }
            }
            apartFromOthers("the repository", this::planMaintenance);
            appointments.forEach(
                    (series, appointment) -> apartFromOthers(series, () -> appointment.advance(clock.instant())));
        });
    }

    private void planMaintenance() {
        boolean confirmed = repository.isConfirmed();
        if (plannedAsConfirmed == null || plannedAsConfirmed != confirmed) {
            plan(new Series(TaskTypeJson.RECLAIM, null), maintenance.reclaim.filter(plan -> confirmed));
            plan(new Series(TaskTypeJson.VERIFY, null), maintenance.verify);
            plannedAsConfirmed = confirmed;
        }
    }

    private void plan(String name) {
        Optional<Job> job = jobs.find(name);
        Optional<JobSettings> settings = job.map(Job::settings);
        plan(
                new Series(TaskTypeJson.BACKUP, name),
                settings.flatMap(given -> given.runsAt().map(cron -> Plan.of(cron, given))));
        // Before the first snapshot there is nothing to drill, and that is no failure.
        boolean hasSnapshot = job.flatMap(found -> snapshots.latest(found.id())).isPresent();
        plan(
                new Series(TaskTypeJson.DRILL, name),
                settings.filter(given -> hasSnapshot)
                        .flatMap(given -> given.drillsAt().map(cron -> Plan.of(cron, given))));
    }

    private void plan(Series series, Optional<Plan> plan) {
        Appointment old = appointments.get(series);
        if (plan.isEmpty()) {
            appointments.remove(series);
            warnings.remove(series);
            bookmarks.delete(series);
        } else if (old == null || !old.follows(plan.get())) {
            appointments.put(series, new Appointment(series, plan.get(), bookmarks, tasks, clock.instant()));
        }
    }

    /** Returns whether the step succeeded. Of one that keeps failing in the same way, it warns once. */
    private boolean apartFromOthers(Object subject, Runnable step) {
        try {
            step.run();
            warnings.remove(subject);
            return true;
        } catch (RuntimeException e) {
            if (!e.toString().equals(warnings.put(subject, e.toString()))) {
                LOG.warn(
                        "The schedule of {} is held up. {}",
                        subject,
                        Problem.of(e).detail());
            }
            return false;
        }
    }
}
