package dev.coffer.server.notification;

import dev.coffer.encoding.RandomId;
import dev.coffer.repository.Repository;
import dev.coffer.server.api.NotificationEventJson;
import dev.coffer.server.peers.Peers;
import dev.coffer.server.status.Finding;
import dev.coffer.server.status.JobState;
import dev.coffer.server.status.JobStates;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Compares the state of each job, and of the server, with what has been said about it, and has the difference delivered. */
@Component
final class Notifier {
    private static final List<NotificationEventJson> ALL_EVENTS = List.of(NotificationEventJson.values());

    private final Peers peers;
    private final Repository repository;
    private final JobStates states;
    private final ServerErrors server;
    private final Channels channels;
    private final Ledger ledger;
    private final Lines lines;
    private final InstantSource clock;
    private final RandomGenerator random;
    /** A node says each time that it is out of its cluster. */
    private final AtomicBoolean wasOut = new AtomicBoolean();

    Notifier(
            Repository repository,
            JobStates states,
            ServerErrors server,
            Channels channels,
            Ledger ledger,
            Lines lines,
            InstantSource clock,
            RandomGenerator random,
            Peers peers) {
        this.peers = peers;
        this.repository = repository;
        this.states = states;
        this.server = server;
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
        List<Channel> all = channels.all();
        Set<String> existing = all.stream().map(Channel::name).collect(Collectors.toUnmodifiableSet());
        if (peers.isLeader()) {
            wasOut.set(false);
            noteAsWriter(jobs, existing);
            // Saving first also tells a server that it has been displaced, before it speaks.
            ledger.save();
            lines.dispatch(all, true);
        } else if (repository.readOnlyReason().isPresent()) {
            wasOut.set(true);
            server.lasting().stream()
                    .flatMap(List::stream)
                    .filter(error -> error.code().equals(Finding.READ_ONLY))
                    .findAny()
                    .ifPresent(error -> {
                        noteOnly(error, existing);
                        lines.dispatch(all, false);
                    });
        } else if (wasOut.getAndSet(false)) {
            ledger.forget();
        }
    }

    @EventListener(ContextClosedEvent.class)
    void stop() {
        lines.stop();
        if (peers.isLeader()) {
            ledger.save();
        }
    }

    private void noteAsWriter(List<JobState> jobs, Set<String> existing) {
        Set<String> known = ledger.jobs();
        Set<String> unheard = new HashSet<>(known);
        if (!existing.isEmpty()) {
            unheard.remove(Account.SERVER);
            server.lasting().ifPresent(errors -> note(Account.SERVER, errors, ALL_EVENTS, existing));
        }
        for (JobState job : jobs) {
            Set<String> audience = audienceOf(job, existing);
            if (!audience.isEmpty()
                    && (unheard.remove(job.name()) || !job.findings().isEmpty())) {
                note(job.name(), job.errors(), job.events(), audience);
            }
        }
        unheard.forEach(job -> ledger.change(job, Account::withoutErrors));
        known.forEach(
                job -> ledger.change(job, account -> account.keeping((notice, channel) -> existing.contains(channel))));
    }

    /** All else is for the server that writes to say. */
    private void noteOnly(Finding readOnly, Set<String> existing) {
        note(Account.SERVER, List.of(readOnly), ALL_EVENTS, existing);
        ledger.jobs()
                .forEach(job -> ledger.change(
                        job, account -> account.keeping((notice, channel) -> Finding.READ_ONLY.equals(notice.code()))));
    }

    private void note(String job, List<Finding> errors, List<NotificationEventJson> events, Set<String> audience) {
        ledger.change(
                job, account -> account.after(errors, events, audience, clock.instant(), () -> RandomId.draw(random)));
    }

    /** A misspelt or deleted channel must not silence a job: if it names only such, all channels hear of it. */
    private static Set<String> audienceOf(JobState job, Set<String> existing) {
        List<String> named = job.channels();
        if (named == null) {
            return existing;
        }
        Set<String> found = named.stream().filter(existing::contains).collect(Collectors.toUnmodifiableSet());
        return found.isEmpty() && !named.isEmpty() ? existing : found;
    }
}
