package dev.coffer.client.screen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class FiguresTest {
    @Test
    void theBarTellsTheRateAndTheTimeLeft() {
        assertThat(ProgressLine.describe(250_000_000, 1_000_000_000, Duration.ofSeconds(25)))
                .isEqualTo("[#####---------------]  25%  250.0 MB of 1.0 GB  10.0 MB/s  1:15 left");
        assertThat(ProgressLine.describe(999_999, 0, Duration.ofHours(1))).isEqualTo("1.0 MB  277 B/s  1:00:00");
    }

    @Test
    void timesAreReadAsPeopleTypeThem() {
        assertThat(Figures.parseTime("2030-01-31 18:00+02:00")).isEqualTo("2030-01-31T16:00:00Z");
        assertThat(Figures.parseTime("2030-01-31"))
                .isAfter(Figures.parseTime("2030-01-31T23:59:59"))
                .isBefore(Figures.parseTime("2030-02-01T00:00"));
        assertThat(Figures.parseDuration("90d")).hasDays(90);
        assertThat(Figures.parseDuration("15m")).hasMinutes(15);
        assertThatThrownBy(() -> Figures.parseTime("31/01/2030")).hasMessageContaining("is not a time like");
    }
}
