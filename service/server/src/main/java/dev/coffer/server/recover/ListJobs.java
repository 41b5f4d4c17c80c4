package dev.coffer.server.recover;

import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.SafeText;
import java.time.Instant;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;

@Command(name = "jobs", description = "List the jobs that have snapshots.")
final class ListJobs extends StoreCommand {
    private static final String ROW = "%-20s  %9s  %5s  %s";

    private record Times(LongSummaryStatistics live, LongSummaryStatistics trashed) {}

    @Override
    boolean run(Session session) {
        Map<String, Times> jobs = new TreeMap<>();
        session.snapshots.forAll(stored -> {
            Snapshot snapshot = stored.value();
            Times times = jobs.computeIfAbsent(
                    snapshot.job().name(), name -> new Times(new LongSummaryStatistics(), new LongSummaryStatistics()));
            (snapshot.trashedAt() == null ? times.live() : times.trashed())
                    .accept(snapshot.time().getEpochSecond());
        });
        session.print(ROW.formatted("NEWEST", "SNAPSHOTS", "TRASH", "JOB"));
        jobs.forEach((name, times) -> session.print(ROW.formatted(
                times.live().getCount() == 0
                        ? "-"
                        : Instant.ofEpochSecond(times.live().getMax()),
                times.live().getCount(),
                times.trashed().getCount(),
                SafeText.ofMessage(name))));
        return session.sawEveryRecord();
    }
}
