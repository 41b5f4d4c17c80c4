package dev.coffer.server.job;

import dev.coffer.encoding.Spelling;

import dev.coffer.concurrent.Mutex;
import dev.coffer.error.LimitException;
import dev.coffer.error.NotFoundException;
import dev.coffer.records.Listing;
import dev.coffer.records.RecordType;
import dev.coffer.records.Records;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.store.ObjectKind;
import java.time.InstantSource;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The jobs of the repository. Each way to reach one checks the caller first, so that a refusal tells nothing. */
@Component
public final class Jobs {
    private static final int MAX_JOBS = 20_000;
    private static final String LIST = "jobs";
    private static final RecordType<Job> TYPE =
            new RecordType<>(ObjectKind.SETTING, "job", Job.class, job -> List.of(LIST, listOfName(job.name())));

    private final Records records;
    private final InstantSource clock;
    private final Mutex creating = new Mutex();

    Jobs(Repository repository, InstantSource clock) {
        this.records = repository.records();
        this.clock = clock;
    }

    public Optional<Stored<Job>> find(Caller caller, Scope scope, String name) {
        Job.checkName(name);
        caller.require(scope, name);
        return records.first(TYPE, listOfName(name));
    }

    public Stored<Job> get(Caller caller, Scope scope, String name) {
        return find(caller, scope, name)
                .orElseThrow(() -> new NotFoundException("There is no job " + Spelling.quote(name) + ". Its first upload makes it."));
    }

    /** The job to add a snapshot to. */
    public Stored<Job> getOrCreate(Caller caller, String name) {
        return find(caller, Scope.APPEND, name)
                .orElseGet(() -> creating.get(
                        () -> find(caller, Scope.APPEND, name).orElseGet(() -> create(name, JobSettings.DEFAULT))));
    }

    Stored<Job> put(Caller caller, String name, JobSettings settings) {
        return creating.get(() -> find(caller, Scope.ADMIN, name)
                .map(job -> records.update(TYPE, job.id(), old -> new Job(name, old.createdAt(), settings)))
                .orElseGet(() -> create(name, settings)));
    }

    /** By name. The index knows no names, so this reads every job. */
    Listing<Stored<Job>> list(Caller caller, @Nullable String after, int limit) {
        caller.require(Scope.MONITOR);
        NavigableMap<String, Stored<Job>> first = new TreeMap<>();
        records.forEach(TYPE, LIST, job -> {
            String name = job.value().name();
            if (caller.may(Scope.MONITOR, name) && (after == null || name.compareTo(after) > 0)) {
                first.put(name, job);
                if (first.size() > limit + 1) {
                    first.pollLastEntry();
                }
            }
        });
        List<Stored<Job>> page = first.values().stream().limit(limit).toList();
        return new Listing<>(page, first.size() > limit ? page.getLast().value().name() : null);
    }

    private Stored<Job> create(String name, JobSettings settings) {
        if (records.hasAtLeast(MAX_JOBS, LIST)) {
            throw new LimitException("A repository may have " + MAX_JOBS + " jobs. Send this to one that exists.");
        }
        return records.create(TYPE, new Job(name, clock.instant(), settings));
    }

    private static String listOfName(String name) {
        return "job/" + name;
    }
}
