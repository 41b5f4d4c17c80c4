package dev.coffer.server.job;

import dev.coffer.backup.Backup;
import dev.coffer.coordination.Cluster;
import dev.coffer.coordination.Member;
import dev.coffer.encoding.RandomId;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.server.peers.Peers;
import dev.coffer.snapshot.Origin;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.snapshot.Snapshots;
import dev.coffer.tree.TreeWriter;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Starts and commits every backup, whether it is uploaded or pulled, within its job's quota. */
@Component
public final class Backups {
    private final Peers peers;
    private final Repository repository;
    private final Jobs jobs;
    private final Quotas quotas;
    private final Failures failures;
    private final ApplicationEventPublisher events;
    private final InstantSource clock;
    private final RandomGenerator random;
    private final Set<Running> running = ConcurrentHashMap.newKeySet();
    private final Map<RandomId, ReadWriteLock> committing = new ConcurrentHashMap<>();

    Backups(
            Repository repository,
            Jobs jobs,
            Snapshots snapshots,
            Failures failures,
            ApplicationEventPublisher events,
            InstantSource clock,
            RandomGenerator random,
            Peers peers) {
        this.peers = peers;
        this.repository = repository;
        this.jobs = jobs;
        this.quotas = new Quotas(snapshots);
        this.failures = failures;
        this.events = events;
        this.clock = clock;
        this.random = random;
    }

    public Running start(Job job) {
        return resume(job, 0);
    }

    /** For a part of a backup, of which earlier requests brought some bytes. */
    public Running resume(Job job, long earlierBytes) {
        Running backup = new Running(job, earlierBytes);
        running.add(backup);
        return backup;
    }

    public List<Running> running() {
        return List.copyOf(running);
    }

    /** On all nodes. */
    public Set<Cluster.RunningBackup> runningAnywhere() {
        return peers.cluster()
                .map(Cluster::runningBackups)
                .orElseGet(() -> running.stream().map(Running::asShown).collect(Collectors.toSet()));
    }

    /** Empty for the first backup of a job on another node. */
    public Optional<String> jobNameOf(Cluster.RunningBackup backup) {
        return running.stream()
                .filter(own -> own.id.equals(backup.id()))
                .map(own -> own.job.name())
                .findAny()
                .or(() -> jobs.nameOf(backup.job()));
    }

    /** Whether a backup with this id was begun by a node. */
    public static boolean isOn(Member node, RandomId backup) {
        return node.id().high() == backup.high();
    }

    /** Waits for the job's commits that are under way, and lets none begin. */
    void withoutCommits(Job job, Runnable work) {
        Lock lock = lockOf(job).writeLock();
        lock.lock();
        try {
            repository.coordinator().runExclusively(commitsOf(job), work);
        } finally {
            lock.unlock();
        }
    }

    private static String commitsOf(Job job) {
        return "commits of " + job.name();
    }

    private ReadWriteLock lockOf(Job job) {
        return committing.computeIfAbsent(job.id(), first -> new ReentrantReadWriteLock());
    }

    /** One backup on its way. Closing it without a commit leaves no snapshot. */
    public final class Running implements AutoCloseable {
        private final RandomId id = peers.self()
                .map(node -> new RandomId(node.id().high(), random.nextLong()))
                .orElseGet(() -> RandomId.draw(random));
        private final Job job;
        private final Backup backup;
        private final AtomicLong bytes;
        private final Optional<Runnable> hide;

        private Running(Job job, long earlierBytes) {
            quotas.checkEarly(job, earlierBytes);
            this.job = job;
            this.bytes = new AtomicLong(earlierBytes);
            // Shown before it reads what is excluded, so that an erase either waits for it or is heeded by it.
            this.hide = peers.cluster().map(cluster -> cluster.show(asShown()));
            try {
                repository.coordinator().follow();
                this.backup = new Backup(
                        repository,
                        new Snapshot.JobRef(job.id(), job.name()),
                        job.settings().deltas(),
                        clock);
            } catch (RuntimeException e) {
                hide.ifPresent(Runnable::run);
                throw e;
            }
            backup.writer().beforeData(length -> quotas.checkEarly(job, bytes.addAndGet(length)));
        }

        public RandomId id() {
            return id;
        }

        public boolean isRunning() {
            return running.contains(this);
        }

        public Job job() {
            return job;
        }

        /** For writing content. The commit goes through this class. */
        public Backup backup() {
            return backup;
        }

        /** The content that was taken in so far, without holes and files that were not read. */
        public long bytes() {
            return bytes.get();
        }

        public Stored<Snapshot> commit(TreeWriter.Top top, Origin origin, Snapshot.@Nullable StreamInfo stream) {
            // Else two backups could each take the last of a quota.
            Lock lock = job.settings().quota().dependsOnUsage()
                    ? lockOf(job).writeLock()
                    : lockOf(job).readLock();
            Stored<Snapshot> stored;
            lock.lock();
            try {
                stored = repository
                        .coordinator()
                        .exclusively(
                                commitsOf(job),
                                () -> quotas.admit(job, top.directory().totals().bytes(), () -> {
                                    jobs.saveIfNew(job);
                                    return backup.commit(top, origin, stream);
                                }));
            } finally {
                lock.unlock();
            }
            failures.noteSuccess(job);
            events.publishEvent(new JobChanged(job.name()));
            return stored;
        }

        @Override
        public void close() {
            if (running.remove(this)) {
                hide.ifPresent(Runnable::run);
            }
            backup.close();
        }

        private Cluster.RunningBackup asShown() {
            return new Cluster.RunningBackup(job.id(), id);
        }
    }
}
