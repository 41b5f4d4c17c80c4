package dev.coffer.retention;

import java.time.LocalDateTime;
import java.util.HashSet;
import java.util.Set;

/** What one rule has left, as snapshots are offered to it newest first. */
final class Slots {
    final Rule rule;

    private final int count;

    /** All of them, and not only the last, since the order is not always that of the times. */
    private final Set<Long> taken = new HashSet<>();

    private final Set<Long> stoodInFor = new HashSet<>();

    Slots(Rule rule, int count) {
        this.rule = rule;
        this.count = count;
    }

    /** As in restic, a slot that is left over goes to the oldest, so that history reaches back as far as it can. */
    boolean takes(LocalDateTime time, int position, boolean oldest) {
        return taken.size() < count && (taken.add(rule.periodOf(time, position)) || oldest);
    }

    /** Partial snapshots are counted apart. Else a job with one file that is never readable would have no history. */
    boolean takesStandIn(LocalDateTime time, int position) {
        long period = rule.periodOf(time, position);
        boolean vacant = rule == Rule.LAST ? taken.isEmpty() : taken.size() < count && !taken.contains(period);
        return vacant && stoodInFor.size() < count && stoodInFor.add(period);
    }
}
