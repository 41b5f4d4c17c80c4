package dev.coffer.server.notification;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The way to one channel: its pace, and its waits after a failure. One round of deliveries runs at a time. */
final class Line {
    private static final Logger LOG = LoggerFactory.getLogger(Line.class);
    private static final Duration FIRST_WAIT = Duration.ofSeconds(2);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);
    private static final Duration GIVE_UP_AFTER = Duration.ofHours(24);

    /** People get so many messages at once, and after that one for each {@link #PACE}. */
    private static final int BURST = 10;

    private static final Duration PACE = Duration.ofMinutes(1);

    record Fault(Instant since, Instant last, Duration pause, String detail) {}

    private final String name;
    private final Ledger ledger;
    private final InstantSource clock;
    private final AtomicReference<@Nullable Fault> fault = new AtomicReference<>();

    /** Their notices go last, so that one that is always refused holds no other job up. */
    private final Set<String> failedJobs = new HashSet<>();

    private Instant pacedUntil = Instant.EPOCH;

    Line(String name, Ledger ledger, InstantSource clock) {
        this.name = name;
        this.ledger = ledger;
        this.clock = clock;
    }

    Optional<Fault> fault() {
        return Optional.ofNullable(fault.get());
    }

    /** Has what waits tried at once. */
    void forgetFault() {
        fault.set(null);
    }

    boolean isDue() {
        Fault last = fault.get();
        // A clock that was set back must not prolong the wait.
        boolean pausing = last != null
                && Duration.between(last.last(), clock.instant()).abs().compareTo(last.pause()) < 0;
        return !pausing && !ledger.waitingFor(name).isEmpty();
    }

    /** Delivers what waits, up to the first failure, and for as long as {@code wanted} says. */
    void deliver(boolean toPeople, Function<Message, Outcome> courier, BooleanSupplier wanted) {
        List<Notice> waiting = ledger.waitingFor(name).stream()
                .sorted(Comparator.comparing(notice -> failedJobs.contains(notice.job())))
                .toList();
        long allowed = toPeople ? allowance() : Long.MAX_VALUE;
        if (allowed == 0) {
            return;
        }
        List<List<Notice>> batches = waiting.size() > allowed
                ? List.of(waiting)
                : waiting.stream().map(List::of).toList();
        for (List<Notice> batch : batches) {
            if (!wanted.getAsBoolean()) {
                return;
            }
            if (!note(courier.apply(Message.digest(batch))).delivered()) {
                failedJobs.add(batch.getFirst().job());
                giveUpOnOld(waiting);
                return;
            }
            ledger.settle(name, batch);
            pacedUntil = pacedUntil.plus(PACE);
        }
        failedJobs.clear();
    }

    Outcome note(Outcome outcome) {
        Instant now = clock.instant();
        String detail = outcome.fault();
        Fault old = fault.getAndUpdate(last -> {
            if (detail == null) {
                return null;
            }
            return last == null
                    ? new Fault(now, now, FIRST_WAIT, detail)
                    : new Fault(last.since(), now, outcome.delivered() ? FIRST_WAIT : longer(last.pause()), detail);
        });
        if (detail != null && (old == null || !old.detail().equals(detail))) {
            LOG.warn("A notification to the channel {} failed. {}", name, detail);
        }
        return outcome;
    }

    private long allowance() {
        Instant now = clock.instant();
        Instant horizon = now.plus(PACE.multipliedBy(BURST));
        pacedUntil = ObjectUtils.min(ObjectUtils.max(pacedUntil, now), horizon);
        return Duration.between(pacedUntil, horizon).dividedBy(PACE);
    }

    private void giveUpOnOld(List<Notice> waiting) {
        Instant limit = clock.instant().minus(GIVE_UP_AFTER);
        // Counted from the fault too, so that a server that was down for days still tries more than once.
        if (fault().filter(last -> last.since().isBefore(limit)).isPresent()) {
            List<Notice> old = waiting.stream()
                    .filter(notice -> notice.at().isBefore(limit))
                    .toList();
            ledger.settle(name, old);
            if (!old.isEmpty()) {
                LOG.warn(
                        "The channel {} has failed for a day. Notifications that were given up: {}.", name, old.size());
            }
        }
    }

    private static Duration longer(Duration pause) {
        return ObjectUtils.min(pause.multipliedBy(2), LONGEST_WAIT);
    }
}
