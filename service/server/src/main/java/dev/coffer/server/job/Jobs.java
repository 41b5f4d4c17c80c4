package dev.coffer.server.job;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.coffer.backup.Backup;
import dev.coffer.concurrent.Mutex;
import dev.coffer.crypto.KeyedHash;
import dev.coffer.encoding.RandomId;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.LimitException;
import dev.coffer.error.NotFoundException;
import dev.coffer.records.Listing;
import dev.coffer.records.RecordType;
import dev.coffer.records.Records;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.snapshot.Snapshots;
import dev.coffer.store.ObjectKind;
import java.nio.ByteBuffer;
import java.time.InstantSource;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * The jobs of the repository. Each way to reach one checks the caller first, so that a refusal tells nothing.
 *
 * <p>A job's id is a keyed hash of its name. So an upload has the id before the job is saved, and a job whose record is
 * lost still finds its snapshots; it has the default settings then.
 */
@Component
public final class Jobs {
    private static final int MAX_JOBS = 20_000;
    private static final String LIST = "jobs";
    private static final RecordType<Job> TYPE =
            new RecordType<>(ObjectKind.SETTING, "job", Job.class, job -> List.of(LIST));

    private final Repository repository;
    private final Records records;
    private final Snapshots snapshots;
    private final KeyedHash ids;
    private final InstantSource clock;
    private final Mutex saving = new Mutex();

    Jobs(Repository repository, Snapshots snapshots, InstantSource clock) {
        this.repository = repository;
        this.records = repository.records();
        this.snapshots = snapshots;
        this.ids = repository.hashFor("coffer job ids");
        this.clock = clock;
    }

    public Optional<Stored<Job>> find(Caller caller, Scope scope, String name) {
        Job.checkName(name);
        caller.require(scope, name);
        return records.find(TYPE, idOf(name))
                .or(() -> snapshots.latest(idOf(name)).map(Jobs::implied));
    }

    public Stored<Job> get(Caller caller, Scope scope, String name) {
        return find(caller, scope, name)
                .orElseThrow(() -> new NotFoundException(
                        "There is no job " + Spelling.quote(name) + ". Its first upload makes it."));
    }

    /** The job to add a snapshot to. A new one exists only once it is saved, so a refused upload makes none. */
    public Stored<Job> toAppendTo(Caller caller, String name) {
        return find(caller, Scope.APPEND, name).orElseGet(() -> draft(name, JobSettings.DEFAULT));
    }

    public Backup startBackup(Stored<Job> job) {
        return new Backup(
                repository,
                new Snapshot.JobRef(job.id(), job.value().name()),
                job.value().settings().deltas(),
                clock);
    }

    public void saveIfNew(Stored<Job> job) {
        saving.run(() -> {
            // A lost record is not replaced, since it may be put back.
            if (records.find(TYPE, job.id()).isEmpty()
                    && snapshots.latest(job.id()).isEmpty()) {
                records.create(TYPE, job.id(), job.value());
            }
        });
    }

    /** The caller must be an admin of the job. */
    Stored<Job> put(String name, JobSettings settings) {
        return saving.get(() -> records.find(TYPE, idOf(name)).isPresent()
                ? records.update(TYPE, idOf(name), old -> new Job(name, old.createdAt(), settings))
                : records.create(TYPE, idOf(name), draft(name, settings).value()));
    }

    /** By name. The index knows no names, so this reads every job. */
    Listing<Stored<Job>> list(Caller caller, @Nullable String after, int limit) {
        caller.require(Scope.MONITOR);
        NavigableMap<String, Stored<Job>> first = new TreeMap<>();
        Consumer<Stored<Job>> offer = job -> {
            String name = job.value().name();
            if (caller.may(Scope.MONITOR, name) && (after == null || name.compareTo(after) > 0)) {
                first.putIfAbsent(name, job);
                if (first.size() > limit + 1) {
                    first.pollLastEntry();
                }
            }
        };
        records.forEach(TYPE, LIST, offer);
        snapshots.forLatestOfEachJob(snapshot -> offer.accept(implied(snapshot)));
        List<Stored<Job>> page = first.values().stream().limit(limit).toList();
        return new Listing<>(page, first.size() > limit ? page.getLast().value().name() : null);
    }

    private Stored<Job> draft(String name, JobSettings settings) {
        if (records.hasAtLeast(MAX_JOBS, LIST)) {
            throw new LimitException("A repository may have " + MAX_JOBS + " jobs. Send this to one that exists.");
        }
        return new Stored<>(idOf(name), new Job(name, clock.instant(), settings));
    }

    private RandomId idOf(String name) {
        return RandomId.read(ByteBuffer.wrap(ids.of(name.getBytes(US_ASCII))));
    }

    private static Stored<Job> implied(Stored<Snapshot> snapshot) {
        Snapshot.JobRef job = snapshot.value().job();
        return new Stored<>(job.id(), new Job(job.name(), snapshot.value().time(), JobSettings.DEFAULT));
    }
}
