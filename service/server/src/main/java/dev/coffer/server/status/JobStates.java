package dev.coffer.server.status;

import dev.coffer.concurrent.Mutex;
import dev.coffer.error.CofferException;
import dev.coffer.server.job.JobChanged;
import dev.coffer.server.job.Jobs;
import dev.coffer.server.setup.RepositoryRefreshed;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/**
 * Every job's state, in memory. A write only marks its job, and the next look reads that job again: so writers never
 * wait, and a look that begins after a write sees it.
 */
@Component
public final class JobStates {
    private final Jobs jobs;
    private final JobReader reader;
    private final InstantSource clock;
    private final Set<String> stale = ConcurrentHashMap.newKeySet();
    private final AtomicLong invalidations = new AtomicLong(1);

    private final Mutex looking = new Mutex();
    private final Map<String, JobState> states = new TreeMap<>();
    private long invalidationsSeen;

    JobStates(Jobs jobs, JobReader reader, InstantSource clock) {
        this.jobs = jobs;
        this.reader = reader;
        this.clock = clock;
    }

    /** By name. */
    public List<JobState> all() {
        return looking.get(() -> {
            catchUp();
            Instant now = clock.instant();
            states.replaceAll((name, state) -> state.at(now));
            return List.copyOf(states.values());
        });
    }

    Optional<JobState> find(String name) {
        return looking.get(() -> {
            catchUp();
            return Optional.ofNullable(states.get(name)).map(state -> state.at(clock.instant()));
        });
    }

    @EventListener
    void mark(JobChanged event) {
        stale.add(event.name());
    }

    @EventListener({RepositoryRefreshed.class, FindingsChanged.class})
    void markAll() {
        invalidations.incrementAndGet();
    }

    private void catchUp() {
        long count = invalidations.get();
        if (count != invalidationsSeen) {
            stale.addAll(states.keySet());
            stale.addAll(jobs.names());
            invalidationsSeen = count;
        }
        for (String name : List.copyOf(stale)) {
            stale.remove(name);
            states.compute(name, (same, old) -> read(name));
        }
    }

    /** One job's fault must not hide the state of the others. It is tried again at the next look. */
    private @Nullable JobState read(String name) {
        try {
            return jobs.find(name).map(reader::read).orElse(null);
        } catch (RuntimeException e) {
            stale.add(name);
            return JobState.unreadable(name, e instanceof CofferException known ? known.getMessage() : e.toString());
        }
    }
}
