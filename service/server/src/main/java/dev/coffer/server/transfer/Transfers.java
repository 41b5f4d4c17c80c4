package dev.coffer.server.transfer;

import dev.coffer.encoding.RandomId;
import dev.coffer.error.NotFoundException;
import dev.coffer.exchange.TreeIntake;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.http.Problem;
import dev.coffer.server.http.Refusal;
import dev.coffer.server.job.Backups;
import dev.coffer.server.job.Failures;
import dev.coffer.server.job.Job;
import dev.coffer.server.job.Jobs;
import dev.coffer.server.monitoring.TransferMetrics;
import dev.coffer.snapshot.Origin;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.snapshot.Snapshots;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.springframework.http.HttpStatus;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** The transfers that are open. They live in memory: after a restart, a client begins anew and finds its chunks there. */
@Component
final class Transfers {
    private static final Duration MAX_SILENCE = Duration.ofMinutes(10);
    private static final Duration SHORT_SILENCE = Duration.ofMillis(500);
    private static final int MAX_OPEN = 512;
    private static final int MAX_OPEN_FOR_A_TOKEN = 128;

    private final Repository repository;
    private final Jobs jobs;
    private final Backups backups;
    private final Snapshots snapshots;
    private final Failures failures;
    private final TransferMetrics metrics;
    private final InstantSource clock;
    private final Map<RandomId, Transfer> open = new ConcurrentHashMap<>();

    Transfers(
            Repository repository,
            Jobs jobs,
            Backups backups,
            Snapshots snapshots,
            Failures failures,
            TransferMetrics metrics,
            InstantSource clock) {
        this.repository = repository;
        this.jobs = jobs;
        this.backups = backups;
        this.snapshots = snapshots;
        this.failures = failures;
        this.metrics = metrics;
        this.clock = clock;
    }

    Transfer begin(Caller caller, String jobName) {
        Job job = jobs.toAppendTo(caller, jobName);
        if (open.size() >= MAX_OPEN
                || open.values().stream()
                                .filter(other -> other.owner.equals(caller.subject()))
                                .count()
                        >= MAX_OPEN_FOR_A_TOKEN) {
            throw new Refusal(
                    HttpStatus.SERVICE_UNAVAILABLE,
                    "busy",
                    "A server may have %d transfers open, and a token %d. Try again later."
                            .formatted(MAX_OPEN, MAX_OPEN_FOR_A_TOKEN));
        }
        // Its client may have been killed, and this be its next try.
        open.values().stream()
                .filter(other -> other.running.job().id().equals(job.id())
                        && other.owner.equals(caller.subject())
                        && other.isSilentFor(SHORT_SILENCE))
                .forEach(Transfer::flush);
        Backups.Running running = null;
        try {
            running = backups.start(job);
            Transfer transfer = new Transfer(
                    caller.subject(), running, new TreeIntake(repository, job.id(), running.backup()), clock);
            open.put(running.id(), transfer);
            return transfer;
        } catch (RuntimeException e) {
            if (running != null) {
                running.close();
            }
            failures.note(jobName, Problem.of(e).detail());
            throw e;
        }
    }

    Transfer get(Caller caller, String job, String id) {
        Transfer transfer = find(caller, job, id).orElseThrow(Transfer::gone);
        transfer.touch();
        return transfer;
    }

    /** A step that fails ends the transfer, whose writer may have lost what it had taken. */
    <T> T step(Transfer transfer, Function<TreeIntake, T> work) {
        try {
            return transfer.step(work);
        } catch (RuntimeException e) {
            if (end(transfer)) {
                Problem problem = Problem.of(e);
                metrics.uploadEndedWith(problem);
                failures.note(transfer.running.job().name(), problem.detail());
            }
            throw e;
        }
    }

    /** A commit that is repeated gets the same snapshot, even from a server that was restarted in between. */
    Stored<Snapshot> commit(Caller caller, String job, String id, byte[] top, Origin origin) {
        // No client can send this key, which has a line feed.
        String key = "transfer\n" + id;
        try {
            Transfer transfer = get(caller, job, id);
            return step(transfer, intake -> {
                Stored<Snapshot> stored = transfer.running.commit(
                        intake.finish(top), origin.sentWith(new Origin.Idempotency(key, "")), null);
                end(transfer);
                metrics.uploadSucceeded(stored.value().addedBytes());
                return stored;
            });
        } catch (NotFoundException gone) {
            return snapshots.sentWithKey(jobs.refOf(job).id(), key).orElseThrow(() -> gone);
        }
    }

    void giveUp(Transfer transfer, Optional<String> failure) {
        transfer.flush();
        if (end(transfer)) {
            failure.ifPresent(reason -> failures.note(transfer.running.job().name(), reason));
        }
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.MINUTES)
    void endSilent() {
        for (Transfer transfer : open.values()) {
            if (transfer.isSilentFor(MAX_SILENCE)) {
                // The client may have been started again since, and have succeeded.
                boolean madeGood = snapshots
                        .latest(transfer.running.job().id())
                        .filter(latest -> latest.value()
                                .time()
                                .isAfter(transfer.running.backup().startedAt()))
                        .isPresent();
                giveUp(
                        transfer,
                        madeGood
                                ? Optional.empty()
                                : Optional.of("The client was silent for " + MAX_SILENCE.toMinutes()
                                        + " minutes, so its backup was given up."));
            }
        }
    }

    private Optional<Transfer> find(Caller caller, String job, String id) {
        caller.require(Scope.APPEND, job);
        return RandomId.parse(id)
                .map(open::get)
                .filter(transfer -> transfer.owner.equals(caller.subject())
                        && transfer.running.job().name().equals(job));
    }

    private boolean end(Transfer transfer) {
        try {
            return transfer.end();
        } finally {
            open.remove(transfer.running.id());
        }
    }
}
