package dev.coffer.server.drill;

import dev.coffer.encoding.RandomId;
import dev.coffer.error.InvalidInputException;
import dev.coffer.records.Stored;
import dev.coffer.server.api.DrillReportJson;
import dev.coffer.server.api.SnapshotJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.http.JsonBody;
import dev.coffer.server.job.JobChanged;
import dev.coffer.server.job.SnapshotFinder;
import dev.coffer.server.job.SnapshotView;
import dev.coffer.snapshot.Checks;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.snapshot.Snapshots;
import java.time.Duration;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Takes the result of a drill that a client ran itself. */
@RestController
class DrillController {
    private static final Duration MAX_DURATION = Duration.ofDays(365);

    private final SnapshotFinder finder;
    private final Snapshots snapshots;
    private final ApplicationEventPublisher events;
    private final InstantSource clock;

    DrillController(SnapshotFinder finder, Snapshots snapshots, ApplicationEventPublisher events, InstantSource clock) {
        this.finder = finder;
        this.snapshots = snapshots;
        this.events = events;
        this.clock = clock;
    }

    @PostMapping("/api/v1/jobs/{job}/snapshots/{id}/drills")
    SnapshotJson report(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String job,
            @PathVariable String id,
            ServerHttpRequest request) {
        RandomId snapshot = finder.toChange(caller, Scope.READ, job, id).id();
        DrillReportJson report = JsonBody.read(request, DrillReportJson.class);
        Map<String, Long> tables = report.getTables();
        Checks.Loaded loaded = new Checks.Loaded(
                clock.instant().truncatedTo(ChronoUnit.MILLIS),
                JsonBody.required("ok", report.getOk()),
                caller.name(),
                true,
                millis(report.getDurationSeconds()),
                tables == null ? null : rowsOf(tables),
                tables,
                checkDetail(report.getDetail()));
        Stored<Snapshot> changed = snapshots.setLoaded(snapshot, loaded);
        events.publishEvent(new JobChanged(job));
        return SnapshotView.toJson(changed, caller);
    }

    private static @Nullable Long millis(@Nullable Double seconds) {
        if (seconds == null) {
            return null;
        }
        if (!(seconds >= 0 && seconds <= MAX_DURATION.toSeconds())) {
            throw new InvalidInputException(
                    "The field durationSeconds must be from 0 to " + MAX_DURATION.toSeconds() + ".");
        }
        return Math.round(seconds * 1000);
    }

    private static long rowsOf(Map<String, Long> tables) {
        if (tables.size() > RowCounts.MAX_TABLES
                || tables.keySet().stream().mapToInt(String::length).sum() > RowCounts.MAX_CHARS_OF_NAMES) {
            throw new InvalidInputException("The field tables may have %d tables, with %d characters in all names."
                    .formatted(RowCounts.MAX_TABLES, RowCounts.MAX_CHARS_OF_NAMES));
        }
        long sum = 0;
        for (long rows : tables.values()) {
            if (rows < 0 || rows > Long.MAX_VALUE - sum) {
                throw new InvalidInputException("The field tables needs counts of 0 or more, with a sum below 2^63.");
            }
            sum += rows;
        }
        return sum;
    }

    private static @Nullable String checkDetail(@Nullable String detail) {
        if (detail != null && detail.codePointCount(0, detail.length()) > BadDumpException.MAX_DETAIL_CHARS) {
            throw new InvalidInputException(
                    "The field detail may have " + BadDumpException.MAX_DETAIL_CHARS + " characters.");
        }
        return detail;
    }
}
