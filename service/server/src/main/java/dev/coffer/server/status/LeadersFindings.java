package dev.coffer.server.status;

import dev.coffer.encoding.RandomId;
import dev.coffer.error.CofferException;
import dev.coffer.records.RecordType;
import dev.coffer.records.Records;
import dev.coffer.repository.Repository;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.peers.Peers;
import dev.coffer.store.ObjectKind;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Has every node of a cluster show the findings that only its leader can make. */
@Component
final class LeadersFindings implements FindingSource {
    private static final Logger LOG = LoggerFactory.getLogger(LeadersFindings.class);
    private static final RecordType<Saved> TYPE =
            new RecordType<>(ObjectKind.SETTING, "leader-findings", Saved.class, saved -> List.of());

    private record Saved(List<Finding> findings) {}

    private final Records records;
    private final RandomId id;
    private final Peers peers;
    private final List<FindingSource> sources;

    LeadersFindings(Repository repository, Peers peers, List<FindingSource> sources) {
        this.records = repository.records();
        this.id = repository.hashFor("coffer leader findings id").idOf("");
        this.peers = peers;
        this.sources = sources.stream().filter(FindingSource::isTheLeaders).toList();
    }

    @Override
    public List<Finding> ofServer(Caller caller) {
        return peers.isFollower() && caller.mayEverywhere(Scope.MONITOR) ? saved() : List.of();
    }

    @Scheduled(fixedDelay = 3, timeUnit = TimeUnit.SECONDS)
    void save() {
        if (peers.cluster().isEmpty() || !peers.isLeader()) {
            return;
        }
        List<Finding> findings = sources.stream()
                .flatMap(source -> source.ofServer(Caller.server("leader")).stream())
                .toList();
        try {
            if (!findings.equals(saved())) {
                records.put(TYPE, id, new Saved(findings));
            }
        } catch (CofferException e) {
            LOG.warn("The other nodes were not told of this one's findings. {}", e.getMessage());
        }
    }

    private List<Finding> saved() {
        return records.find(TYPE, id).map(saved -> saved.value().findings()).orElse(List.of());
    }
}
