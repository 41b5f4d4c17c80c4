package dev.coffer.server.status;

import dev.coffer.encoding.RandomId;
import dev.coffer.records.Listing;
import dev.coffer.records.Stored;
import dev.coffer.server.api.DayJson;
import dev.coffer.server.job.Failures;
import dev.coffer.server.job.Jobs;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.snapshot.Snapshots;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Tells how a job's backups went, day by day. */
@Component
final class JobDays {
    static final int MAX_DAYS = 62;

    private static final int MAX_SNAPSHOTS = 5_000;
    private static final int SNAPSHOTS_A_READ = 50;

    private final Jobs jobs;
    private final Snapshots snapshots;
    private final Failures failures;
    private final InstantSource clock;

    JobDays(Jobs jobs, Snapshots snapshots, Failures failures, InstantSource clock) {
        this.jobs = jobs;
        this.snapshots = snapshots;
        this.failures = failures;
        this.clock = clock;
    }

    /** Oldest first. Days before the last snapshot that may be read are left out, or they would look missed. */
    List<DayJson> upToToday(String job, int count, ZoneId zone) {
        LocalDate tomorrow = LocalDate.ofInstant(clock.instant(), zone).plusDays(1);
        LocalDate first = tomorrow.minusDays(count);
        List<Snapshot> recent =
                since(jobs.refOf(job).id(), first.atStartOfDay(zone).toInstant());
        Map<LocalDate, List<Snapshot>> byDay =
                recent.stream().collect(Collectors.groupingBy(snapshot -> LocalDate.ofInstant(snapshot.time(), zone)));
        Set<LocalDate> failed = failures.times(job).stream()
                .map(time -> LocalDate.ofInstant(time, zone))
                .collect(Collectors.toSet());
        return first.datesUntil(tomorrow)
                .dropWhile(date -> recent.size() == MAX_SNAPSHOTS && !byDay.containsKey(date))
                .map(date -> toJson(date, byDay.getOrDefault(date, List.of()), failed.contains(date)))
                .toList();
    }

    private List<Snapshot> since(RandomId job, Instant start) {
        List<Snapshot> recent = new ArrayList<>();
        String cursor = null;
        do {
            Listing<Stored<Snapshot>> page = snapshots.list(job, false, any -> true, cursor, SNAPSHOTS_A_READ);
            for (Stored<Snapshot> snapshot : page.items()) {
                if (snapshot.value().time().isBefore(start) || recent.size() == MAX_SNAPSHOTS) {
                    return recent;
                }
                recent.add(snapshot.value());
            }
            cursor = page.next();
        } while (cursor != null);
        return recent;
    }

    private static DayJson toJson(LocalDate date, List<Snapshot> made, boolean failed) {
        return new DayJson()
                .date(date.toString())
                .snapshots(made.size())
                .partial((int) made.stream()
                        .filter(snapshot -> snapshot.origin().leftOut() != null)
                        .count())
                .damaged((int) made.stream()
                        .filter(snapshot -> snapshot.checks().failedVerify())
                        .count())
                .failed(failed);
    }
}
