package dev.coffer.retention;

import dev.coffer.retention.Verdict.Fate;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Gives the verdicts on a job's snapshots, one by one. */
public final class Judge implements Iterator<Verdict> {
    private final List<Candidate> snapshots;
    private final Policy policy;
    private final Instant now;
    private final ZoneId zone;
    private final List<Slots> rules;
    private final @Nullable Candidate newestComplete;
    private final @Nullable Candidate oldestCounted;
    private final Instant withinStart;
    private int position;

    /** @param newestFirst by sequence, whatever their times */
    public Judge(List<Candidate> newestFirst, Policy policy, Instant now) {
        this.snapshots = newestFirst;
        this.policy = policy;
        this.now = now;
        this.zone = policy.expiry().timeZone();
        this.rules = Arrays.stream(Rule.values())
                .map(rule -> new Slots(rule, policy.count(rule)))
                .toList();
        this.newestComplete = newestFirst.stream()
                .filter(snapshot -> !snapshot.partial())
                .findFirst()
                .orElse(null);
        List<Candidate> past = newestFirst.stream()
                .filter(snapshot -> !snapshot.time().isAfter(now) && (snapshot.held() || !isTooOld(snapshot)))
                .toList();
        List<Candidate> counted =
                past.stream().filter(snapshot -> !snapshot.partial()).toList();
        this.oldestCounted = counted.isEmpty() ? null : counted.getLast();
        Instant newest = (counted.isEmpty() ? past : counted)
                .stream().findFirst().map(Candidate::time).orElse(now);
        this.withinStart = policy.keepWithin().equals(Age.ZERO)
                ? Instant.MAX
                : policy.keepWithin().before(newest, zone);
    }

    @Override
    public boolean hasNext() {
        return position < snapshots.size();
    }

    @Override
    public Verdict next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        Candidate snapshot = snapshots.get(position++);
        if (!snapshot.held() && isTooOld(snapshot)) {
            return new Verdict(snapshot, Fate.PURGE, List.of("maxAge"));
        }
        List<String> reasons = new ArrayList<>();
        if (snapshot.held()) {
            reasons.add("hold");
        }
        if (policy.hasKeepRules()) {
            addRules(snapshot, reasons);
        } else {
            reasons.add("noRules");
        }
        return reasons.isEmpty()
                ? new Verdict(snapshot, Fate.TRASH, List.of(snapshot.partial() ? "partial" : "surplus"))
                : new Verdict(snapshot, Fate.KEEP, reasons);
    }

    private void addRules(Candidate snapshot, List<String> reasons) {
        if (snapshot.time().isAfter(now)) {
            reasons.add("future");
            return;
        }
        LocalDateTime time = LocalDateTime.ofInstant(snapshot.time(), zone);
        boolean standIn = false;
        for (Slots slots : rules) {
            if (snapshot.partial()) {
                standIn |= slots.takesStandIn(time, position);
            } else if (slots.takes(time, position, snapshot.equals(oldestCounted))) {
                reasons.add(slots.rule.setting());
            }
        }
        if (standIn) {
            reasons.add("standIn");
        }
        if (snapshot.time().isAfter(withinStart)) {
            reasons.add("keepWithin");
        }
        if (!policy.minAge().hasPassed(snapshot.time(), now, zone)) {
            reasons.add("minAge");
        }
        if (snapshot.equals(newestComplete)) {
            reasons.add("newest");
        }
    }

    private boolean isTooOld(Candidate snapshot) {
        return policy.expiry().exceedsMaxAge(snapshot.time(), now);
    }
}
