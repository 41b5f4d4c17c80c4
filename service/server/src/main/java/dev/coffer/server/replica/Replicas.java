package dev.coffer.server.replica;

import com.google.protobuf.ByteString;
import dev.coffer.concurrent.Background;
import dev.coffer.error.SetupException;
import dev.coffer.progress.Progress;
import dev.coffer.remote.Phase;
import dev.coffer.replica.KnownReplicas;
import dev.coffer.replica.KnownReplicas.Known;
import dev.coffer.replica.Repairing;
import dev.coffer.replica.ReplicaPolicy;
import dev.coffer.repository.Repository;
import dev.coffer.server.http.Problem;
import dev.coffer.server.job.JobChanged;
import dev.coffer.server.job.JobSettings;
import dev.coffer.server.job.Jobs;
import dev.coffer.server.peers.Peers;
import dev.coffer.server.retention.Pauses;
import dev.coffer.server.setup.RepositoryRefreshed;
import dev.coffer.server.setup.Settings;
import dev.coffer.server.setup.StackedStore;
import dev.coffer.server.status.FindingsChanged;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** The configured replicas. Each has a thread that works when a job has changed, and once a minute. */
@Component
public final class Replicas implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Replicas.class);
    private static final int MAX_REPLICAS = 8;
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(5);

    private final Peers peers;
    private final Repository repository;
    private final Jobs jobs;
    private final ApplicationEventPublisher events;
    private final Map<Keeper, Semaphore> wakeUps = new LinkedHashMap<>();
    private final Progress stopping = new Progress();

    Replicas(
            Settings settings,
            Repository repository,
            Jobs jobs,
            Pauses pauses,
            MeterRegistry meters,
            ApplicationEventPublisher events,
            InstantSource clock,
            RandomGenerator random,
            Peers peers) {
        this.peers = peers;
        this.repository = repository;
        this.jobs = jobs;
        this.events = events;
        if (settings.replicas().size() > MAX_REPLICAS) {
            throw new SetupException("A server may have " + MAX_REPLICAS + " replicas.");
        }
        Set<String> locations = new HashSet<>();
        new TreeMap<>(settings.replicas()).forEach((name, given) -> {
            ReplicaPolicy policy = ReplicaPolicies.of(
                    name, given, JobSettings.zone(settings.maintenance().timeZone()));
            StackedStore store = new StackedStore(
                    given.store(), "COFFER_REPLICAS_" + name.toUpperCase(Locale.ROOT) + "_STORE_", name, meters);
            if (!locations.add(given.store().endpoint() + " " + store.store().location())) {
                throw new SetupException(
                        "Two replicas have the store " + store.store().location() + ". Give each its own.");
            }
            wakeUps.put(
                    new Keeper(
                            policy,
                            given,
                            store,
                            settings.inHome("state").resolve("replicas").resolve(name),
                            repository,
                            pauses,
                            clock,
                            random),
                    new Semaphore(1));
        });
        lookAtAllJobs();
    }

    /** For a repair. Archives come last, since they may be away or cold. */
    public List<Repairing.Source> asSources(Progress progress) {
        return all().stream()
                .sorted(Comparator.comparing(keeper -> keeper.settings.archive()))
                .map(keeper -> keeper.replica.asSource(progress))
                .toList();
    }

    /** Has each replica carry out the erases that it owes, and tells why for each that has not. */
    public List<String> erase(Progress progress) {
        List<String> failures = new ArrayList<>();
        for (Keeper keeper : all()) {
            Consumer<String> fail = why -> failures.add("Replica %s: %s".formatted(keeper.name, why));
            Progress own = progress.aside();
            keeper.erase(own, until -> fail.accept("Object Lock keeps the erased bytes there until " + until + "."))
                    .map(Trouble::detail)
                    .ifPresent(fail);
            own.notices().first().forEach(notice -> progress.notice(ByteString.EMPTY, notice.message()));
        }
        removed()
                .forEach(known -> failures.add(
                        "Replica %s is not configured any more. Configure it again, or destroy it and DELETE /api/v1/replicas/%s."
                                .formatted(known.name(), known.name())));
        return failures;
    }

    public SortedMap<String, StackedStore> stores() {
        SortedMap<String, StackedStore> stores = new TreeMap<>();
        all().forEach(keeper -> stores.put(keeper.name, keeper.store));
        return stores;
    }

    /** By name. */
    List<Keeper> all() {
        return List.copyOf(wakeUps.keySet());
    }

    Optional<Keeper> find(String name) {
        return all().stream().filter(keeper -> keeper.name.equals(name)).findFirst();
    }

    /** Those that the repository knows, and the operator's settings do not. */
    List<Known> removed() {
        return new KnownReplicas(repository)
                .all().stream().filter(known -> find(known.name()).isEmpty()).toList();
    }

    @EventListener(ApplicationReadyEvent.class)
    void start() {
        wakeUps.forEach((keeper, wakeUp) ->
                Thread.ofVirtual().name("replica-" + keeper.name).start(() -> keep(keeper, wakeUp)));
    }

    @EventListener
    void follow(JobChanged event) {
        wakeUps.forEach((keeper, wakeUp) -> {
            keeper.changed(jobs.refOf(event.name()));
            wakeUp.release();
        });
    }

    @EventListener(RepositoryRefreshed.class)
    void lookAtAllJobs() {
        all().forEach(Keeper::lookAtAllJobs);
    }

    @Scheduled(initialDelay = 1, fixedDelay = 1, timeUnit = TimeUnit.MINUTES)
    void wakeAll() {
        wakeUps.values().forEach(Semaphore::release);
    }

    @EventListener(ContextClosedEvent.class)
    void stop() {
        stopping.cancel();
        all().forEach(keeper -> keeper.store.enter(Phase.STOPPING));
        wakeAll();
    }

    /** Does not wait for ever, since nothing can stop a call to a disk that hangs. */
    @Override
    public void close() {
        stop();
        Background.awaitEnd(Background.run(() -> all().forEach(keeper -> {
                    keeper.store.close();
                    keeper.replica.close();
                }))
                .orTimeout(TIME_TO_STOP.toMillis(), TimeUnit.MILLISECONDS));
    }

    private void keep(Keeper keeper, Semaphore wakeUp) {
        for (wakeUp.acquireUninterruptibly(); !stopping.isCancelled(); wakeUp.acquireUninterruptibly()) {
            wakeUp.drainPermits();
            try {
                if (peers.isLeader()) {
                    Optional<Trouble> before = keeper.trouble();
                    keeper.doWhatIsDue(stopping.aside());
                    if (!before.equals(keeper.trouble())) {
                        events.publishEvent(new FindingsChanged());
                    }
                }
            } catch (Progress.CancelledException stopped) {
                return;
            } catch (RuntimeException e) {
                LOG.warn("Replica {}: {}", keeper.name, Problem.of(e).detail());
            }
        }
    }
}
