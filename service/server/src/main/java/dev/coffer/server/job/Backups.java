package dev.coffer.server.job;

import dev.coffer.backup.Backup;
import dev.coffer.encoding.RandomId;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.snapshot.Origin;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.snapshot.Snapshots;
import dev.coffer.tree.TreeWriter;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Starts and commits every backup, whether it is uploaded or pulled, within its job's quota. */
@Component
public final class Backups {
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
            RandomGenerator random) {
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

    /** Waits for the job's commits that are under way, and lets none begin. */
    void withoutCommits(Job job, Runnable work) {
        Lock lock = lockOf(job).writeLock();
        lock.lock();
        try {
            work.run();
        } finally {
            lock.unlock();
        }
    }

    private ReadWriteLock lockOf(Job job) {
        return committing.computeIfAbsent(job.id(), first -> new ReentrantReadWriteLock());
    }

    /** One backup on its way. Closing it without a commit leaves no snapshot. */
    public final class Running implements AutoCloseable {
        private final RandomId id = RandomId.draw(random);
        private final Job job;
        private final Backup backup;
        private final AtomicLong bytes;

        private Running(Job job, long earlierBytes) {
            quotas.checkEarly(job, earlierBytes);
            this.job = job;
            this.bytes = new AtomicLong(earlierBytes);
            this.backup = new Backup(
                    repository,
                    new Snapshot.JobRef(job.id(), job.name()),
                    job.settings().deltas(),
                    clock);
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
                stored = quotas.admit(job, top.directory().totals().bytes(), () -> {
                    jobs.saveIfNew(job);
                    return backup.commit(top, origin, stream);
                });
            } finally {
                lock.unlock();
            }
            failures.noteSuccess(job);
            events.publishEvent(new JobChanged(job.name()));
            return stored;
        }

        @Override
        public void close() {
            running.remove(this);
            backup.close();
        }
    }
}
