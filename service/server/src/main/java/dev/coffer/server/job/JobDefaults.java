package dev.coffer.server.job;

import dev.coffer.encoding.Spelling;
import dev.coffer.error.LimitException;
import dev.coffer.error.NotFoundException;
import dev.coffer.records.RecordType;
import dev.coffer.records.Records;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.server.api.JobSettingsJson;
import dev.coffer.server.auth.JobPattern;
import dev.coffer.server.peers.Peers;
import dev.coffer.server.peers.Topic;
import dev.coffer.server.setup.RepositoryRefreshed;
import dev.coffer.store.ObjectKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.springframework.context.event.EventListener;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Settings for all jobs whose names fit a pattern. They are few, and kept in memory. */
@Component
final class JobDefaults {
    private static final int MAX_PATTERNS = 100;
    private static final String LIST = "job-defaults";
    private static final RecordType<Rule> TYPE =
            new RecordType<>(ObjectKind.SETTING, "job-defaults", Rule.class, rule -> List.of(LIST, Records.LASTING));
    private static final Comparator<Rule> LEAST_SPECIFIC_FIRST = Comparator.<Rule>comparingInt(
                    rule -> rule.pattern().replace("*", "").length())
            .thenComparing(Rule::pattern);

    record Rule(String pattern, JobSettingsJson settings) {}

    private final Peers peers;
    private final Records records;
    private volatile List<Stored<Rule>> rules = List.of();

    JobDefaults(Repository repository, Peers peers) {
        this.peers = peers;
        this.records = repository.records();
        load();
    }

    /** What counts for a job that has these settings of its own. */
    JobSettingsJson fillIn(String job, JobSettingsJson own) {
        List<JobSettingsJson> layers = new ArrayList<>(List.of(JobSettings.BUILT_IN));
        all().stream()
                .filter(rule -> JobPattern.matches(rule.pattern(), job))
                .forEach(rule -> layers.add(rule.settings()));
        layers.add(own);
        return SettingsTree.layered(layers);
    }

    /** The one that wins comes last. */
    List<Rule> all() {
        return rules.stream().map(Stored::value).toList();
    }

    Optional<Stored<Rule>> find(String pattern) {
        return rules.stream()
                .filter(rule -> rule.value().pattern().equals(pattern))
                .findAny();
    }

    /** One change at a time. */
    void put(Rule rule) {
        load();
        Optional<Stored<Rule>> old = find(rule.pattern());
        if (old.isPresent()) {
            records.update(TYPE, old.get().id(), replaced -> rule);
        } else if (rules.size() < MAX_PATTERNS) {
            records.create(TYPE, rule);
        } else {
            throw new LimitException("There may be defaults for " + MAX_PATTERNS + " patterns.");
        }
        load();
        peers.tell(Topic.REPOSITORY_CHANGED, Peers.EVERYTHING);
    }

    void delete(String pattern) {
        load();
        records.delete(
                TYPE,
                find(pattern)
                        .orElseThrow(() ->
                                new NotFoundException("There are no defaults for " + Spelling.quote(pattern) + "."))
                        .id());
        load();
        peers.tell(Topic.REPOSITORY_CHANGED, Peers.EVERYTHING);
    }

    @EventListener(RepositoryRefreshed.class)
    @Order(Ordered.HIGHEST_PRECEDENCE) // Other listeners read jobs.
    void load() {
        rules = records.list(TYPE, LIST, null, MAX_PATTERNS).items().stream()
                .sorted(Comparator.comparing(Stored::value, LEAST_SPECIFIC_FIRST))
                .toList();
    }
}
