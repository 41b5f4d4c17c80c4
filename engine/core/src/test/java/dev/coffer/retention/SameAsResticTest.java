package dev.coffer.retention;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.io.InputStream;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The expected results come from real restic; the file says how. */
class SameAsResticTest {
    @TestFactory
    List<DynamicTest> theSameSnapshotsStay() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        try (InputStream file = getClass().getResourceAsStream("/retention/restic.txt")) {
            Arrays.stream(new String(file.readAllBytes(), UTF_8).split("\nzone ", -1))
                    .skip(1)
                    .forEach(series -> addTests(series.lines().toList(), tests));
        }
        assertThat(tests).hasSize(27);
        return tests;
    }

    private static void addTests(List<String> lines, List<DynamicTest> tests) {
        ZoneId zone = ZoneId.of(lines.getFirst());
        Series series = new Series();
        series.now = Series.START.plus(Series.DAY.multipliedBy(200));
        for (String line : lines) {
            if (line.startsWith("times ")) {
                words(line).stream()
                        .skip(1)
                        .forEach(time -> series.add(OffsetDateTime.parse(time).toInstant(), false, false));
            } else if (line.startsWith("keep ")) {
                String[] sides = line.split(" -> ", -1);
                tests.add(dynamicTest(
                        zone + " " + sides[0],
                        () -> assertThat(series.kept(policy(sides[0], zone)))
                                .isEqualTo(words(sides[1]).stream()
                                        .map(Integer::valueOf)
                                        .toList())));
            }
        }
    }

    private static Policy policy(String options, ZoneId zone) {
        Map<Rule, Integer> counts = new EnumMap<>(Rule.class);
        Age within = Age.ZERO;
        for (String option :
                words(options.toUpperCase(Locale.ROOT)).stream().skip(1).toList()) {
            String[] parts = option.split("=", -1);
            if (parts[0].equals("WITHIN")) {
                within = Series.age("P" + parts[1].replaceFirst("\\d+H", "T$0"));
            } else {
                counts.put(Rule.valueOf(parts[0]), Integer.valueOf(parts[1]));
            }
        }
        return new Policy(counts, within, Age.ZERO, new Expiry(null, Age.ZERO, zone));
    }

    private static List<String> words(String line) {
        return List.of(line.split(" ", -1));
    }
}
