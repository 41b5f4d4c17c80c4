package dev.coffer.server.notification;

import dev.coffer.encoding.RandomId;
import dev.coffer.repository.Repository;
import dev.coffer.server.status.JobState;
import dev.coffer.server.status.JobStates;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Compares each job's state with what has been said about it, and has the difference delivered. */
@Component
final class Notifier {
    private final Repository repository;
    private final JobStates states;
    private final Channels channels;
    private final Ledger ledger;
    private final Lines lines;
    private final InstantSource clock;
    private final RandomGenerator random;

    Notifier(
            Repository repository,
            JobStates states,
            Channels channels,
            Ledger ledger,
            Lines lines,
            InstantSource clock,
            RandomGenerator random) {
        this.repository = repository;
        this.states = states;
        this.channels = channels;
        this.ledger = ledger;
        this.lines = lines;
        this.clock = clock;
        this.random = random;
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void tick() {
        // Also on a read-only server, so that a scrape finds the jobs read already.
        List<JobState> jobs = states.all();
        if (repository.readOnlyReason().isPresent()) {
            return;
        }
        List<Channel> all = channels.all();
        note(jobs, all.stream().map(Channel::name).collect(Collectors.toUnmodifiableSet()));
        // Saving first also tells a server that it has been displaced, before it speaks.
        ledger.save();
        lines.dispatch(all);
    }

    @EventListener(ContextClosedEvent.class)
    void stop() {
        lines.stop();
        if (repository.readOnlyReason().isEmpty()) {
            ledger.save();
        }
    }

    private void note(List<JobState> jobs, Set<String> existing) {
        Set<String> known = ledger.jobs();
        Set<String> unheard = new HashSet<>(known);
        for (JobState job : jobs) {
            Set<String> audience = job.channels() == null
                    ? existing
                    : job.channels().stream().filter(existing::contains).collect(Collectors.toUnmodifiableSet());
            if (!audience.isEmpty()
                    && (unheard.remove(job.name()) || !job.findings().isEmpty())) {
                ledger.change(
                        job.name(),
                        account -> account.after(job, audience, clock.instant(), () -> RandomId.draw(random)));
            }
        }
        unheard.forEach(job -> ledger.change(job, Account::withoutErrors));
        known.forEach(
                job -> ledger.change(job, account -> account.keeping((notice, channel) -> existing.contains(channel))));
    }
}
