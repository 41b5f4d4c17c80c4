package dev.coffer.server.status;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.encoding.RandomId;
import dev.coffer.server.ServerOnFakeClock;
import dev.coffer.server.job.Failures;
import dev.coffer.server.job.Jobs;
import dev.coffer.snapshot.Checks;
import dev.coffer.snapshot.Snapshots;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobDaysTest {
    private static final Instant START = Instant.parse("2026-05-01T00:00:00Z");
    private static ServerOnFakeClock server;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        server = new ServerOnFakeClock(folder, START.toString());
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void snapshotsCountOnTheirDayInTheZoneWhileTheyAreKept() {
        uploadAt("kept", -30);
        uploadAt("kept", 1);
        RandomId damaged = uploadAt("kept", 23);
        server.bean(Snapshots.class).setVerified(damaged, new Checks.Verified(START, false, true));
        server.call("DELETE", "jobs/kept/snapshots/" + uploadAt("kept", 25), "");

        assertThat(days("kept", 2, "UTC", "date")).containsExactly("2026-05-01", "2026-05-02");
        assertThat(days("kept", 2, "UTC", "snapshots")).containsExactly("2", "0");
        assertThat(days("kept", 2, "Asia/Tokyo", "snapshots")).containsExactly("1", "1");
        assertThat(days("kept", 2, "Asia/Tokyo", "damaged")).containsExactly("0", "1");
    }

    @Test
    void failuresOutlastASuccessAndARestartButNotTheirJob() throws IOException {
        uploadAt("flaky", 0);
        List.of(25, 30, 47).forEach(hour -> failAt("flaky", hour));
        uploadAt("flaky", 60);
        server.restartAt(server.now().toString());

        assertThat(days("flaky", 3, "UTC", "failed")).containsExactly("false", "true", "false");
        assertThat(days("flaky", 3, "Asia/Tokyo", "failed")).containsExactly("false", "true", "true");
        assertThat(days("flaky", 3, "America/Lima", "failed")).containsExactly("true", "true", "false");

        server.call("DELETE", "jobs/flaky?trashSnapshots=true", "");
        server.call("PUT", "jobs/flaky", "{}");
        assertThat(days("flaky", 3, "UTC", "failed")).containsOnly("false");
    }

    @Test
    void theTimesOfFailuresAreBoundedAndCoverTheLongestWindow() {
        uploadAt("broken", 0);
        for (int hour = 0; hour <= 70 * 24; hour += 8) {
            failAt("broken", hour);
        }

        assertThat(server.bean(Failures.class).times("broken")).hasSize(128);
        assertThat(days("broken", JobDays.MAX_DAYS, "Pacific/Kiritimati", "failed"))
                .containsOnly("true");
    }

    @Test
    void rewordingAFailureCountsNoNewOne() {
        uploadAt("erased", 0);
        failAt("erased", 1);
        server.setTime(START.plus(Duration.ofDays(1)));

        server.bean(Failures.class)
                .reword(server.bean(Jobs.class).find("erased").orElseThrow(), "Erased.");

        assertThat(days("erased", 2, "UTC", "failed")).containsExactly("true", "false");
    }

    private static RandomId uploadAt(String job, int hour) {
        server.setTime(START.plus(Duration.ofHours(hour)));
        return RandomId.of(server.call("POST", "jobs/" + job + "/snapshots", "data")
                .get("id")
                .asString());
    }

    private static void failAt(String job, int hour) {
        server.setTime(START.plus(Duration.ofHours(hour)));
        server.bean(Failures.class).note(job, "The dump broke off.");
    }

    private static List<String> days(String job, int count, String zone, String field) {
        return server.get("status/jobs/%s?days=%d&timeZone=%s".formatted(job, count, zone))
                .get("days")
                .valueStream()
                .map(day -> day.get(field).asString())
                .toList();
    }
}
