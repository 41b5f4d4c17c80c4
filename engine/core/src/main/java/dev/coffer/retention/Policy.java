package dev.coffer.retention;

import java.util.Map;

/** A job's retention. A count or {@code keepWithin} of zero is no rule. */
public record Policy(Map<Rule, Integer> counts, Age keepWithin, Age minAge, Expiry expiry) {
    public int count(Rule rule) {
        return counts.getOrDefault(rule, 0);
    }

    /** Without any, all snapshots stay until {@code maxAge}. */
    public boolean hasKeepRules() {
        return !keepWithin.equals(Age.ZERO) || counts.values().stream().anyMatch(count -> count > 0);
    }

    public boolean keepsEverything() {
        return !hasKeepRules() && expiry.maxAge() == null;
    }
}
