package dev.coffer.server.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.server.ServerOnFakeClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class SchedulerTest {
    private static ServerOnFakeClock server;
    private static int jobs;
    private final String job = "job-" + ++jobs;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        server = new ServerOnFakeClock(folder, "2026-01-01T00:00:00Z");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @AfterEach
    void pauseTheJob() {
        server.call("PATCH", "jobs/" + job, "{\"paused\": true}");
    }

    @Test
    void aJobAtHalfPastTwoRunsOnceOnTheDayThatSummerTimeBegins() throws IOException {
        makeJob("2026-03-28T00:00:00Z", "'schedule': '30 2 * * *', 'timeZone': 'Europe/Berlin'");
        passTimeUntil("2026-03-30T12:00:00Z", Duration.ofMinutes(30));
        assertThat(runs())
                .containsExactly(
                        "2026-03-28T01:30:00Z succeeded",
                        "2026-03-29T01:30:00Z succeeded",
                        "2026-03-30T00:30:00Z succeeded");
    }

    @Test
    void aJobAtHalfPastTwoRunsOnceOnTheDayThatSummerTimeEnds() throws IOException {
        makeJob("2026-10-24T00:00:00Z", "'schedule': '30 2 * * *', 'timeZone': 'Europe/Berlin'");
        passTimeUntil("2026-10-26T12:00:00Z", Duration.ofMinutes(30));
        assertThat(runs())
                .containsExactly(
                        "2026-10-24T00:30:00Z succeeded",
                        "2026-10-25T00:30:00Z succeeded",
                        "2026-10-26T01:30:00Z succeeded");
    }

    @Test
    void aRestartKeepsGaugesAndHistoryAndMakesUpOnceForWhatWasMissed() throws IOException {
        makeJob("2026-05-01T00:00:00Z", "'schedule': '0 2 * * *'");
        tickAt("2026-05-01T02:00:00Z");

        server.restartAt("2026-05-01T02:00:30Z");
        assertThat(server.gauge("coffer_job_last_success_timestamp_seconds", job))
                .isEqualTo(seconds("2026-05-01T02:00:00Z"));
        assertThat(server.gauge("coffer_job_deadline_timestamp_seconds", job))
                .isEqualTo(seconds("2026-05-02T03:00:00Z"));
        tickAt("2026-05-01T02:01:00Z");
        server.restartAt("2026-05-04T09:00:00Z");
        passTimeUntil("2026-05-04T12:00:00Z", Duration.ofHours(1));

        assertThat(runs()).containsExactly("2026-05-01T02:00:00Z succeeded", "2026-05-04T09:00:00Z succeeded");
    }

    @Test
    void withoutCatchUpAMissedRunIsLeftOut() throws IOException {
        makeJob("2026-05-01T00:00:00Z", "'schedule': '0 2 * * *', 'catchUp': false");
        tickAt("2026-05-01T09:00:00Z");
        tickAt("2026-05-03T02:02:00Z");
        assertThat(runs()).containsExactly("2026-05-03T02:02:00Z succeeded");
    }

    @Test
    void aFailedRunIsRepeatedWithGrowingPausesUntilTheRetriesAreUsedUp() throws IOException {
        Path file = makeJob("2026-05-01T01:55:00Z", "'schedule': '0 2 * * *', 'retry': {'retries': 3}");
        Files.delete(file);
        passTimeUntil("2026-05-01T03:00:00Z", Duration.ofMinutes(1));
        assertThat(runs())
                .containsExactly(
                        "2026-05-01T02:00:00Z failed",
                        "2026-05-01T02:01:00Z failed",
                        "2026-05-01T02:03:00Z failed",
                        "2026-05-01T02:07:00Z failed");
    }

    @Test
    void retriesEndWithASuccess() throws IOException {
        Path file = makeJob("2026-05-01T01:55:00Z", "'schedule': '0 2 * * *'");
        Files.delete(file);
        tickAt("2026-05-01T02:00:00Z");
        Files.writeString(file, "back");
        passTimeUntil("2026-05-01T02:10:00Z", Duration.ofMinutes(1));
        assertThat(runs()).containsExactly("2026-05-01T02:00:00Z failed", "2026-05-01T02:01:00Z succeeded");
    }

    @Test
    void aClockThatGoesBackALittleRepeatsNoRun() throws IOException {
        makeJob("2026-05-01T00:00:00Z", "'schedule': '0 2 * * *'");
        tickAt("2026-05-01T02:00:00Z");
        tickAt("2026-05-01T01:50:00Z");
        tickAt("2026-05-01T02:00:00Z");
        assertThat(runs()).hasSize(1);
    }

    @Test
    void aClockThatWasAYearAheadDoesNotStopTheRuns() throws IOException {
        makeJob("2026-05-01T00:00:00Z", "'schedule': '0 2 * * *'");
        tickAt("2027-05-01T00:00:00Z");
        tickAt("2026-05-01T00:10:00Z");
        tickAt("2026-05-01T02:00:00Z");
        assertThat(runs()).endsWith("2026-05-01T02:00:00Z succeeded");
    }

    @Test
    void aPausedJobDoesNotRunNorMakesUpForThat() throws IOException {
        makeJob("2026-05-01T00:00:00Z", "'schedule': '0 2 * * *', 'paused': true");
        tickAt("2026-05-03T09:00:00Z");
        server.call("PATCH", "jobs/" + job, "{\"paused\": null}");
        tickAt("2026-05-03T09:00:00Z");
        tickAt("2026-05-04T02:00:00Z");
        assertThat(runs()).containsExactly("2026-05-04T02:00:00Z succeeded");
    }

    @Test
    void drillsBeginWithTheFirstSnapshot() throws IOException {
        makeJob("2026-05-01T00:00:00Z", "'schedule': '0 2 * * *', 'drill': {'schedule': '0 1 * * *'}");
        passTimeUntil("2026-05-02T01:00:00Z", Duration.ofMinutes(30));
        assertThat(runs()).containsExactly("2026-05-01T02:00:00Z succeeded", "2026-05-02T01:00:00Z succeeded");
        assertThat(server.get("jobs/" + job).at("/latest/bytesVerified/ok").asBoolean())
                .isTrue();
    }

    @Test
    void onlyTheLastHundredTasksOfAJobAreKept() throws IOException {
        Files.delete(makeJob("2026-05-01T00:00:00Z", "'schedule': '* * * * *', 'retry': {'retries': 0}"));
        passTimeUntil("2026-05-01T01:42:00Z", Duration.ofMinutes(1));
        assertThat(runs()).hasSize(100).startsWith("2026-05-01T00:03:00Z failed");
    }

    /** Returns the one file of its source. */
    private Path makeJob(String time, String settings) throws IOException {
        Path folder = Files.createDirectory(server.sources.resolve(job));
        server.setTime(Instant.parse(time));
        server.call(
                "PUT",
                "jobs/" + job,
                "{'source': {'type': 'directory', 'path': '%s'}, %s}"
                        .formatted(folder, settings)
                        .replace('\'', '"'));
        tickAt(time);
        return Files.writeString(folder.resolve("file"), "content");
    }

    private void passTimeUntil(String end, Duration step) {
        for (Instant time = server.now(); !time.isAfter(Instant.parse(end)); time = time.plus(step)) {
            tickAt(time.toString());
        }
    }

    private void tickAt(String time) {
        server.setTime(Instant.parse(time));
        server.bean(Scheduler.class).tick();
        server.awaitTasks();
    }

    private List<String> runs() {
        return server.get("tasks?limit=1000&job=" + job)
                .get("items")
                .valueStream()
                .map(task -> task.get("createdAt").asString() + " "
                        + task.get("state").asString())
                .toList()
                .reversed();
    }

    private static double seconds(String time) {
        return (double) Instant.parse(time).getEpochSecond();
    }
}
