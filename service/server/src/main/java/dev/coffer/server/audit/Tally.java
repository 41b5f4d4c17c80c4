package dev.coffer.server.audit;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts how often things have happened in a minute. */
final class Tally {
    private static final int MAX_KEYS = 1000;

    private final InstantSource clock;
    private final Map<List<?>, Integer> counts = new HashMap<>();
    private Instant since = Instant.EPOCH;

    Tally(InstantSource clock) {
        this.clock = clock;
    }

    /** Includes this time. With too many keys the minute starts anew, which errs towards logging more. */
    synchronized int count(List<?> key) {
        Instant now = clock.instant();
        if (Duration.between(since, now).toMinutes() != 0 || counts.size() >= MAX_KEYS) {
            counts.clear();
            since = now;
        }
        return counts.merge(key, 1, Integer::sum);
    }
}
