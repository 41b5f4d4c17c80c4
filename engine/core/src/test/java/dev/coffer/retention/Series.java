package dev.coffer.retention;

import dev.coffer.encoding.RandomId;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A job's snapshots, numbered from 0 in the order in which they were added. */
final class Series {
    static final Instant START = Instant.parse("2025-01-01T02:00:00Z");
    static final Duration DAY = Duration.ofDays(1);
    static final Expiry NEVER = new Expiry(null, Age.ZERO, ZoneOffset.UTC);

    final List<Candidate> oldestFirst = new ArrayList<>();
    Instant now = START.minus(DAY);
    long size = 1 << 20;
    private int added;

    static Policy keep(Rule rule, int count) {
        return new Policy(Map.of(rule, count), Age.ZERO, Age.ZERO, NEVER);
    }

    static Age age(String text) {
        return Age.parse("age", text);
    }

    Series add(int count, Duration gap) {
        for (int i = 0; i < count; i++) {
            now = now.plus(gap);
            add(now, false, false);
        }
        return this;
    }

    Series addPartial(int count, Duration gap) {
        for (int i = 0; i < count; i++) {
            now = now.plus(gap);
            add(now, true, false);
        }
        return this;
    }

    Series add(Instant time, boolean partial, boolean held) {
        oldestFirst.add(new Candidate(new RandomId(0, added++), time, size, partial, held));
        return this;
    }

    List<Verdict> verdicts(Policy policy) {
        List<Verdict> verdicts = new ArrayList<>();
        new Judge(oldestFirst.reversed(), policy, now).forEachRemaining(verdicts::add);
        return verdicts.reversed();
    }

    List<Integer> kept(Policy policy) {
        return verdicts(policy).stream()
                .filter(verdict -> verdict.fate() == Verdict.Fate.KEEP)
                .map(verdict -> (int) verdict.snapshot().id().low())
                .toList();
    }
}
