package dev.coffer.server.retention;

import dev.coffer.cache.Copies;
import dev.coffer.repository.Repository;
import dev.coffer.retention.Verdict;
import dev.coffer.server.job.Job;
import dev.coffer.server.setup.ReplicaSettings;
import dev.coffer.server.setup.Settings;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Keeps a snapshot from its job's rules until each archive, which may be away for weeks, has a copy. */
@Component
final class Archives {
    private final Map<String, ReplicaSettings> replicas;
    private final Copies copies;

    Archives(Settings settings, Repository repository) {
        this.replicas = settings.replicas();
        this.copies = repository.copies();
    }

    Verdict overrule(Job job, Verdict verdict) {
        boolean awaited = verdict.fate() == Verdict.Fate.TRASH
                && replicas.entrySet().stream()
                        .anyMatch(replica -> replica.getValue().archive()
                                && replica.getValue().takes(job.name())
                                && !copies.of(verdict.snapshot().id()).contains(replica.getKey()));
        return awaited ? new Verdict(verdict.snapshot(), Verdict.Fate.KEEP, List.of("awaitsArchive")) : verdict;
    }
}
