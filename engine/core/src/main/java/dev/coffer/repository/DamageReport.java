package dev.coffer.repository;

import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the latest look at one kind of object found wrong. Each finding is logged once. */
final class DamageReport {
    private static final Logger LOG = LoggerFactory.getLogger(DamageReport.class);

    private volatile Set<String> known = Set.of();

    void replace(Set<String> found) {
        found.stream().filter(message -> !known.contains(message)).forEach(message -> LOG.error("{}", message));
        known = found;
    }

    Set<String> messages() {
        return known;
    }

    long count() {
        return known.size();
    }
}
