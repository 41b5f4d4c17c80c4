package dev.coffer.retention;

import static dev.coffer.retention.Series.DAY;
import static dev.coffer.retention.Series.keep;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArrivalsTest {
    private static final Duration SECOND = Duration.ofSeconds(1);

    private final Series series = new Series();
    private Policy policy = keep(Rule.LAST, 3);
    private Baseline baseline;

    @Test
    void tryingANewJobOutIsNoFlood() {
        for (int count : List.of(1, 5, 10)) {
            series.add(count, SECOND);
            assertThat(alarm()).isEmpty();
            accept();
        }
    }

    @Test
    void aFirstRunTakesOldBurstsAndFallsAsHistory() {
        series.add(400, DAY).add(100, SECOND);
        series.size = 100;
        series.add(400, DAY);

        assertThat(alarm()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 15, 60, 360, 1440})
    void aSteadyJobIsNoFloodHoweverMuchItIsThinned(int minutes) {
        policy = keep(Rule.DAILY, 7);
        series.add(70 / minutes + 1, Duration.ofMinutes(minutes));
        for (int night = 0; night < 10; night++) {
            assertThat(alarm()).isEmpty();
            accept();
            series.verdicts(policy).stream()
                    .filter(verdict -> verdict.fate() != Verdict.Fate.KEEP)
                    .forEach(verdict -> series.oldestFirst.remove(verdict.snapshot()));
            series.add(1440 / minutes, Duration.ofMinutes(minutes));
        }
    }

    @Test
    void aFewAreAFloodOnlyIfTheyTakeMostOfKeepLast() {
        series.add(30, DAY).add(2, Duration.ofHours(3));

        assertThat(alarm().orElseThrow()).contains("3 or more snapshots came within 20 hours, where at most 1");
        policy = keep(Rule.LAST, 7);
        assertThat(alarm()).isEmpty();
    }

    @Test
    void manyAreAFloodUnderAnyRuleUntilTheyAreAccepted() {
        policy = keep(Rule.DAILY, 7);
        series.add(30, DAY);
        accept();
        series.add(50, SECOND).add(30, DAY);

        assertThat(alarm()).isPresent();
        accept();
        series.add(50, SECOND);
        assertThat(alarm()).isEmpty();
    }

    @Test
    void aFallIsSeenHoweverManySmallOnesFollowAndOnlyOnce() {
        series.add(5, DAY);
        accept();
        series.oldestFirst.removeLast();
        series.size = 100;
        series.add(20, DAY);

        assertThat(alarm().orElseThrow()).contains("has 100 bytes, where 1,048,576 were usual");
        accept();
        series.add(1, DAY);
        assertThat(alarm()).isEmpty();
    }

    @Test
    void whatPushesNothingOutRaisesNoAlarm() {
        series.add(5, DAY).size = 100;
        series.addPartial(50, SECOND);
        assertThat(alarm()).isEmpty();

        series.add(50, SECOND);
        policy = keep(Rule.LAST, 0);
        assertThat(alarm()).isEmpty();
    }

    private Optional<String> alarm() {
        return new Arrivals(series.oldestFirst.reversed(), baseline, series.now).alarm(policy, 50);
    }

    private void accept() {
        baseline = new Arrivals(series.oldestFirst.reversed(), baseline, series.now).accepted();
    }
}
