package dev.coffer.server.job;

import dev.coffer.crypto.KeyedHash;
import dev.coffer.encoding.Json;
import dev.coffer.repository.Repository;
import dev.coffer.server.api.JobJson;
import dev.coffer.server.api.JobSettingsJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.http.StrictJson;
import dev.coffer.snapshot.Snapshots;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.List;
import org.springframework.stereotype.Component;

/** A job as a caller may see it. */
@Component
final class JobView {
    /** What a reply adds to the settings. A request may send them back, to no effect. */
    static final List<String> READ_ONLY_FIELDS =
            List.of("id", "name", "createdAt", "effective", "declared", "secrets", "nextRuns", "latest");

    private static final int NEXT_RUNS = 5;
    private static final int TAG_BYTES = 12;

    private final JobDefaults defaults;
    private final Declarations declarations;
    private final Snapshots snapshots;
    private final KeyedHash tags;
    private final InstantSource clock;

    JobView(
            JobDefaults defaults,
            Declarations declarations,
            Snapshots snapshots,
            Repository repository,
            InstantSource clock) {
        this.defaults = defaults;
        this.declarations = declarations;
        this.snapshots = snapshots;
        this.tags = repository.hashFor("coffer job tags");
        this.clock = clock;
    }

    JobJson toJson(Job job, Caller caller) {
        JobSettingsJson own = SettingsTree.withoutSecrets(job.own());
        return StrictJson.fromTree(StrictJson.toTree(own), JobJson.class)
                .id(job.id().toString())
                .name(job.name())
                .createdAt(job.createdAt())
                .effective(defaults.fillIn(job.name(), own))
                .declared(declarations.hasJob(job.name()))
                .secrets(SettingsTree.secretsIn(job.own()))
                .nextRuns(job.settings().runsAt().stream()
                        .flatMap(cron -> cron.after(clock.instant()).limit(NEXT_RUNS))
                        .toList())
                .latest(snapshots
                        .latest(job.id())
                        .map(snapshot -> SnapshotView.toJson(snapshot, caller))
                        .orElse(null));
    }

    /** Keyed, since the settings have secrets. */
    String entityTag(Job job) {
        return '"' + HexFormat.of().formatHex(tags.of(Json.encode(List.of(job.name(), job.own()))), 0, TAG_BYTES) + '"';
    }
}
