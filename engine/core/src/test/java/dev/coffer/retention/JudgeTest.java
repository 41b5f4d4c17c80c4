package dev.coffer.retention;

import static dev.coffer.retention.Series.DAY;
import static dev.coffer.retention.Series.NEVER;
import static dev.coffer.retention.Series.START;
import static dev.coffer.retention.Series.age;
import static dev.coffer.retention.Series.keep;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.error.InvalidInputException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class JudgeTest {
    private final Series series = new Series();

    @Test
    void zeroIsNoRule() {
        assertThat(series.add(3, DAY).kept(keep(Rule.LAST, 0))).containsExactly(0, 1, 2);
    }

    @ParameterizedTest
    @EnumSource(Rule.class)
    void whenBackupsStopTheSameOnesStay(Rule rule) {
        Policy policy = new Policy(Map.of(rule, 3), age("P5D"), Age.ZERO, NEVER);
        List<Integer> before = series.add(800, DAY).kept(policy);
        series.now = series.now.plus(DAY.multipliedBy(3650));

        assertThat(series.kept(policy)).isEqualTo(before).hasSizeBetween(5, 8);
    }

    @Test
    void aPartialSnapshotFillsNoSlot() {
        series.add(2, DAY).addPartial(1, Duration.ofHours(1)).add(1, DAY).addPartial(1, Duration.ofHours(1));

        assertThat(series.kept(keep(Rule.LAST, 2))).containsExactly(1, 3, 4);
        assertThat(series.verdicts(keep(Rule.LAST, 2)).stream().map(Verdict::reasons))
                .containsExactly(
                        List.of("surplus"),
                        List.of("keepLast"),
                        List.of("partial"),
                        List.of("keepLast", "newest"),
                        List.of("standIn"));
        assertThat(series.kept(keep(Rule.DAILY, 2))).contains(1, 3).doesNotContain(0);
    }

    @Test
    void aJobThatIsAlwaysPartialHasAHistoryAndAnEndToIt() {
        assertThat(series.add(1, DAY).addPartial(9, DAY).kept(keep(Rule.DAILY, 3)))
                .containsExactly(0, 7, 8, 9);
    }

    @Test
    void noneGoesBeforeMinAge() {
        Policy policy = new Policy(Map.of(Rule.LAST, 1), Age.ZERO, age("PT24H"), NEVER);

        assertThat(series.add(5, Duration.ofHours(12)).kept(policy)).containsExactly(3, 4);
    }

    @Test
    void maxAgePurgesEvenTheNewestButNoneThatIsHeld() {
        Policy policy = new Policy(
                Map.of(Rule.LAST, 9), Age.ZERO, age("P1Y"), new Expiry(age("P1M"), Age.ZERO, ZoneOffset.UTC));
        series.add(START, false, true).add(START, false, false);

        series.now = START.plus(DAY.multipliedBy(31)).minusMillis(1);
        assertThat(series.kept(policy)).containsExactly(0, 1);
        series.now = series.now.plusMillis(1);
        assertThat(series.verdicts(policy).stream().map(Verdict::fate))
                .containsExactly(Verdict.Fate.KEEP, Verdict.Fate.PURGE);
    }

    @Test
    void thoseOfTheFuturePushNoneOut() {
        series.add(4, DAY).add(START.plus(DAY.multipliedBy(365)), false, false);

        assertThat(series.kept(keep(Rule.DAILY, 2))).containsExactly(2, 3, 4);
        assertThat(series.kept(new Policy(Map.of(), age("P2D"), Age.ZERO, NEVER)))
                .containsExactly(2, 3, 4);
    }

    @Test
    void theOrderIsThatOfArrivalAndADayCountsOnce() {
        series.add(3, DAY).add(START.plus(DAY), false, false);

        assertThat(series.kept(keep(Rule.LAST, 1))).containsExactly(3);
        assertThat(series.kept(keep(Rule.DAILY, 3))).containsExactly(0, 2, 3);
    }

    @Test
    void aHundredThousandAreJudged() {
        assertThat(series.add(100_000, Duration.ofMinutes(1)).kept(keep(Rule.DAILY, 7)))
                .hasSize(7);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "P",
                "PT",
                "7d",
                "P-1D",
                "-P1D",
                "P1H",
                "P1DT",
                "P1001Y",
                "P2147483647Y",
                "P999999999W",
                "PT9223372036854775807S"
            })
    void aBadAgeIsRefusedByName(String text) {
        assertThatThrownBy(() -> Age.parse("retention.maxAge", text))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("retention.maxAge");
    }

    @Test
    void anAgeHasACalendarPartAndAClockPart() {
        assertThat(age("P1Y6M2W1DT1H30M\r\n")).isEqualTo(new Age(18, 15, 5400));
        assertThat(age("P0D")).isEqualTo(age("pt0s")).isEqualTo(Age.ZERO);
    }
}
