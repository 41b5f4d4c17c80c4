package dev.coffer.remote;

import static java.util.Objects.requireNonNull;

import dev.coffer.concurrent.Background;
import dev.coffer.error.UnavailableException;
import dev.failsafe.Execution;
import dev.failsafe.RetryPolicy;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Repeats what a store was not available for, until the patience ends. If nothing at all was answered of late, the
 * store counts as away: calls then fail at once, until it answers a knock.
 */
final class Retries {
    private static final Logger LOG = LoggerFactory.getLogger(Retries.class);
    private static final RetryPolicy<Object> BACKOFF = RetryPolicy.builder()
            .withBackoff(Duration.ofMillis(50), Duration.ofSeconds(5))
            .withJitter(0.5)
            .withMaxRetries(-1)
            .build();
    private static final Duration WAIT_FOR_KNOCK = Duration.ofSeconds(2);
    private static final Duration WORTH_TELLING = Duration.ofSeconds(5);

    private final String location;
    private final Duration patience;
    private final Traffic traffic;
    private final Ticker ticker;
    private final Runnable knock;
    private final AtomicReference<Phase> phase = new AtomicReference<>(Phase.RUNNING);
    private final CompletableFuture<Boolean> stopping = new CompletableFuture<>();
    private final AtomicBoolean told = new AtomicBoolean();

    private volatile @Nullable UnavailableException trouble;
    private volatile boolean away;
    private volatile long answeredAt;
    private CompletableFuture<Void> knocking = CompletableFuture.completedFuture(null);
    private long knockedAt;

    /** The knock is one attempt at the cheapest of calls. */
    Retries(String location, Duration patience, Traffic traffic, Runnable knock) {
        this.location = location;
        this.patience = patience;
        this.traffic = traffic;
        this.ticker = traffic.ticker;
        this.knock = knock;
        answeredAt = ticker.nanos();
    }

    <T> T call(Supplier<T> attempt) {
        // Failsafe only reckons the pauses. It would sleep through them where no stop could wake it.
        Execution<Object> backoff = null;
        long firstFailedAt = 0;
        while (true) {
            throwIfAway();
            try {
                if (backoff != null) {
                    traffic.retried();
                }
                return noting(attempt);
            } catch (UnavailableException e) {
                if (backoff == null) {
                    backoff = Execution.of(BACKOFF);
                    firstFailedAt = ticker.nanos();
                }
                backoff.recordException(e);
                Duration waited = ticker.since(firstFailedAt);
                Duration left = ObjectUtils.min(patience, phase().patience).minus(waited);
                if (!left.isPositive()) {
                    away = patience.isPositive() && ticker.since(answeredAt).compareTo(waited.dividedBy(2)) >= 0;
                    throw waited.toSeconds() == 0
                            ? e
                            : new UnavailableException(
                                    "%s It was tried for %d s.".formatted(e.getMessage(), waited.toSeconds()),
                                    e,
                                    e.retryAfter());
                }
                if (phase() == Phase.RUNNING && waited.compareTo(WORTH_TELLING) > 0 && !told.getAndSet(true)) {
                    LOG.warn("Waiting for the store. {}", e.getMessage());
                }
                ticker.pause(ObjectUtils.min(left, backoff.getDelay().plus(e.retryAfter())), stopping);
            }
        }
    }

    Phase phase() {
        return requireNonNull(phase.get());
    }

    /** Returns the phase before. Stopping is final. */
    Phase enter(Phase next) {
        Phase before = requireNonNull(phase.getAndUpdate(now -> now == Phase.STOPPING ? now : next));
        if (next == Phase.STOPPING) {
            stopping.complete(true);
        }
        return before;
    }

    Optional<String> trouble() {
        return Optional.ofNullable(trouble).map(UnavailableException::getMessage);
    }

    /** A refusal is an answer too. */
    private <T> T noting(Supplier<T> attempt) {
        UnavailableException failure = null;
        try {
            return attempt.get();
        } catch (UnavailableException e) {
            failure = e;
            throw e;
        } finally {
            trouble = failure;
            if (failure == null) {
                answeredAt = ticker.nanos();
                away = false;
                if (told.getAndSet(false)) {
                    LOG.info("{} answers again.", location);
                }
            }
        }
    }

    private void throwIfAway() {
        if (away) {
            CompletableFuture<Void> knocked;
            Duration left;
            synchronized (this) {
                if (knocking.isDone()) {
                    knockedAt = ticker.nanos();
                    knocking = Background.run(() -> noting(() -> {
                        knock.run();
                        return true;
                    }));
                }
                knocked = knocking;
                left = WAIT_FOR_KNOCK.minus(ticker.since(knockedAt));
            }
            var unused = Ticker.await(knocked, left);
            UnavailableException last = trouble;
            if (away && last != null) {
                throw new UnavailableException(
                        "The store is still out of reach. " + last.getMessage(), last, last.retryAfter());
            }
        }
    }
}
