package dev.coffer.server.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.error.InvalidInputException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CronTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    @Test
    void aTimeThatTheClockSkipsRunsOnceThatDay() {
        assertThat(runs("30 2 * * *", BERLIN, "2026-03-28T00:00:00Z", 3))
                .containsExactly("2026-03-28T02:30+01:00", "2026-03-29T03:30+02:00", "2026-03-30T02:30+02:00");
    }

    @Test
    void aSkippedTimeIsStillOwedJustAfterTheShift() {
        assertThat(runs("30 2 * * *", BERLIN, "2026-03-29T01:10:00Z", 1)).containsExactly("2026-03-29T03:30+02:00");
    }

    @Test
    void aTimeThatTheClockRepeatsRunsOnceThatDay() {
        assertThat(runs("30 2 * * *", BERLIN, "2026-10-24T00:00:00Z", 3))
                .containsExactly("2026-10-24T02:30+02:00", "2026-10-25T02:30+02:00", "2026-10-26T02:30+01:00");
        assertThat(runs("30 2 * * *", BERLIN, "2026-10-25T01:10:00Z", 1)).containsExactly("2026-10-26T02:30+01:00");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2026-03-28T20:00:00Z", "2026-10-24T20:00:00Z"})
    void anHourlyScheduleKeepsItsPaceThroughAShift(String start) {
        Instant from = Instant.parse(start);
        assertThat(Cron.parse("schedule", "0 * * * *", BERLIN).after(from).limit(10))
                .containsExactlyElementsOf(IntStream.rangeClosed(1, 10)
                        .mapToObj(hours -> from.plus(Duration.ofHours(hours)))
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"Europe/Berlin", "America/New_York", "America/Santiago", "Australia/Lord_Howe", "Africa/Cairo"})
    void everyDayOfAYearHasOneRunAtAnyTime(String name) {
        ZoneId zone = ZoneId.of(name);
        LocalDate first = LocalDate.of(2026, 1, 1);
        for (String schedule : List.of("0 0 * * *", "30 1 * * *", "15 2 * * *", "30 23 * * *")) {
            assertThat(Cron.parse("schedule", schedule, zone)
                            .after(first.atStartOfDay(zone).toInstant().minusSeconds(1))
                            .limit(365)
                            .map(run -> LocalDate.ofInstant(run, zone)))
                    .containsExactlyElementsOf(
                            first.datesUntil(first.plusYears(1)).toList());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 0 13 * 5      | 02 09 13 16
            0 0 * * */2     | 03 04 06 08
            0 0 * * 0       | 04 11 18 25
            0 0 * * 7       | 04 11 18 25
            0 0 * * sat,Sun | 03 04 10 11
            0 0 * * 5-7     | 02 03 04 09
            0 0 */10 jan *  | 11 21 31 01
            @weekly         | 04 11 18 25
            ' 0  0 * * 1 '  | 05 12 19 26
            """)
    void daysAreChosenAsCronChoosesThem(String schedule, String days) {
        assertThat(runs(schedule, ZoneOffset.UTC, "2026-01-01T00:00:00Z", 4))
                .map(run -> run.substring(8, 10))
                .containsExactly(days.split(" ", -1));
    }

    @Test
    void aLeapDayComesAlsoAfterEightYears() {
        assertThat(runs("0 0 29 2 *", BERLIN, "2096-03-01T00:00:00Z", 1)).containsExactly("2104-02-29T00:00+01:00");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "0 2 * *",
                "0 0 2 * * *",
                "60 2 * * *",
                "0 0 31 2 *",
                "*/0 * * * *",
                "daily",
                "@reboot",
                "0 * 30 2 *"
            })
    void whatIsNoScheduleIsRefusedByName(String schedule) {
        assertThatThrownBy(() -> Cron.parse("drill.schedule", schedule, BERLIN))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("drill.schedule");
    }

    @ParameterizedTest
    @CsvSource({"0 0 ? * MON, 0 0 * * 1", "0 0 1 * ?, 0 0 1 * *", "\uFEFF0\u00A02 * * *, 0 2 * * *"})
    void otherSpellingsMeanTheSame(String pasted, String plain) {
        assertThat(Cron.parse("schedule", pasted, ZoneId.of("UTC"))
                        .after(Instant.EPOCH)
                        .limit(5))
                .isEqualTo(Cron.parse("schedule", plain, ZoneId.of("UTC"))
                        .after(Instant.EPOCH)
                        .limit(5)
                        .toList());
    }

    private static List<String> runs(String schedule, ZoneId zone, String after, int count) {
        return Cron.parse("schedule", schedule, zone)
                .after(Instant.parse(after))
                .limit(count)
                .map(run -> run.atZone(zone).toOffsetDateTime().toString())
                .toList();
    }
}
