package dev.coffer.retention;

import static java.time.temporal.ChronoUnit.SECONDS;

import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Looks among the snapshots that came after a baseline for signs that they should not push older ones out. */
public final class Arrivals {
    private static final Duration HOUR = Duration.ofHours(1);

    /** Short of 24 hours, so that a daily job counts as one a day although its runs vary. */
    private static final Duration DAY = Duration.ofHours(20);

    /** Without a baseline, what happened before this is history. */
    private static final Duration RECENT = Duration.ofDays(7);

    private static final int FLOOD_FACTOR = 3;
    private static final int LEAST_FLOOD = 20;

    /** Oldest first. Partial ones push nothing out, so they are left out. */
    private final List<Candidate> snapshots;

    private final @Nullable Baseline baseline;
    private final int firstNew;

    public Arrivals(List<Candidate> newestFirst, @Nullable Baseline baseline, Instant now) {
        List<Candidate> complete =
                newestFirst.stream().filter(snapshot -> !snapshot.partial()).toList();
        this.snapshots = complete.reversed();
        this.baseline = baseline;
        this.firstNew = complete.size() - countNew(complete, baseline, now);
    }

    /** A sentence about a flood or a sharp shrinkage, even one that is over. */
    public Optional<String> alarm(Policy policy, int shrinkPercent) {
        if (!policy.hasKeepRules()) {
            return Optional.empty();
        }
        int keepLast = policy.count(Rule.LAST);
        return shrinkage(shrinkPercent)
                .or(() -> flood(HOUR, baseline == null ? 0 : baseline.perHour(), keepLast))
                .or(() -> flood(DAY, baseline == null ? 0 : baseline.perDay(), keepLast));
    }

    /** The baseline once all of them count as normal. */
    public @Nullable Baseline accepted() {
        if (snapshots.isEmpty()) {
            return baseline;
        }
        Candidate newest = snapshots.getLast();
        int perDay = isApart(0, snapshots.size() - 1, DAY) ? busiest(DAY) : 0;
        return new Baseline(
                newest.id(),
                newest.time(),
                Math.max(busiest(HOUR), baseline == null ? 0 : baseline.perHour()),
                Math.max(perDay, baseline == null ? 0 : baseline.perDay()));
    }

    private static int countNew(List<Candidate> newestFirst, @Nullable Baseline baseline, Instant now) {
        int accepted = baseline == null
                ? -1
                : newestFirst.stream().map(Candidate::id).toList().indexOf(baseline.snapshot());
        if (accepted >= 0) {
            return accepted;
        }
        Instant since = baseline != null && !baseline.time().isAfter(now)
                ? baseline.time()
                : newestFirst.stream()
                        .map(Candidate::time)
                        .filter(time -> !time.isAfter(now))
                        .findFirst()
                        .orElse(now)
                        .minus(RECENT);
        return (int) newestFirst.stream()
                .takeWhile(snapshot -> snapshot.time().isAfter(since))
                .count();
    }

    private Optional<String> shrinkage(int percent) {
        for (int i = Math.max(firstNew, 1); i < snapshots.size(); i++) {
            Candidate snapshot = snapshots.get(i);
            long usual = Sizes.usual(IntStream.iterate(i - 1, older -> older >= 0, older -> older - 1)
                    .mapToLong(older -> snapshots.get(older).size()));
            if (Sizes.fell(usual, snapshot.size(), percent)
                    && !Sizes.fell(usual, snapshots.get(i - 1).size(), percent)) {
                return Optional.of(String.format(
                        Locale.ROOT,
                        "The snapshot %s has %,d bytes, where %,d were usual.",
                        snapshot.id(),
                        snapshot.size(),
                        usual));
            }
        }
        return Optional.empty();
    }

    private Optional<String> flood(Duration window, int known, int keepLast) {
        int[] counts = countsWithin(window);
        int[] busiestSoFar = counts.clone();
        Arrays.parallelPrefix(busiestSoFar, Math::max);
        for (int i = firstNew; i < counts.length; i++) {
            int count = counts[i];
            int first = i + 1 - count;
            // A pace shows only in a whole window before this one.
            int usual = first > 0 && isApart(0, i, window.multipliedBy(2))
                    ? Math.max(known, busiestSoFar[first - 1])
                    : known;
            // A few matter too, if they take most of keepLast from a job that is no longer being tried out.
            boolean matters = count >= LEAST_FLOOD || (keepLast > 0 && count > keepLast / 2 && isApart(0, first, DAY));
            if (matters && usual > 0 && count >= FLOOD_FACTOR * usual) {
                return Optional.of("From %s on, %d or more snapshots came within %s, where at most %d did before."
                        .formatted(
                                snapshots.get(first).time().truncatedTo(SECONDS),
                                count,
                                window.equals(HOUR) ? "an hour" : window.toHours() + " hours",
                                usual));
            }
        }
        return Optional.empty();
    }

    private int busiest(Duration window) {
        return Arrays.stream(countsWithin(window)).max().orElse(0);
    }

    /** For each snapshot, how many came in the window that ends with it. */
    private int[] countsWithin(Duration window) {
        int[] counts = new int[snapshots.size()];
        int first = 0;
        for (int i = 0; i < counts.length; i++) {
            while (isApart(first, i, window)) {
                first++;
            }
            counts[i] = i + 1 - first;
        }
        return counts;
    }

    private boolean isApart(int one, int other, Duration least) {
        return Duration.between(snapshots.get(one).time(), snapshots.get(other).time())
                        .abs()
                        .compareTo(least)
                >= 0;
    }
}
