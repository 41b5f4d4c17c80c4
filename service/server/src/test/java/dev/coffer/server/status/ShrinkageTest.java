package dev.coffer.server.status;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.snapshot.Snapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShrinkageTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1000                              | 50  | false
            1000 500                          | 50  | false
            1000 499                          | 50  | true
            1000 899                          | 10  | true
            1000 0                            | 100 | false
            16 1                              | 50  | false
            17 1                              | 50  | true
            1000 1 1 1                        | 50  | true
            1000 1 1 1000                     | 50  | false
            1 1000 1000 1                     | 50  | true
            100 100 100 9000 100              | 50  | false
            1000 900 800 700 600 500 450 400  | 50  | false
            900 900 900 900 900 1 1 1 1 1 1 1 | 50  | true
            900 900 900 900 1 1 1 1 1 1 1 1   | 50  | false
            """)
    void aSharpFallIsFlagged(String kibibytesOldestFirst, int percent, boolean flagged) {
        assertThat(Shrinkage.in(snapshots(kibibytesOldestFirst), percent).isPresent())
                .isEqualTo(flagged);
    }

    @Test
    void theFindingDatesFromTheFall() {
        Finding finding = Shrinkage.in(snapshots("900 1000 1100 2 1"), 50).orElseThrow();

        assertThat(finding.since()).isEqualTo(Instant.ofEpochSecond(3));
        assertThat(finding.detail()).contains("1,024 bytes", "1,024,000 were usual");
    }

    private static List<Snapshot> snapshots(String kibibytes) {
        List<Snapshot> newestFirst = new ArrayList<>();
        for (String size : kibibytes.split(" ", -1)) {
            Instant time = Instant.ofEpochSecond(newestFirst.size());
            newestFirst.addFirst(new Snapshot(
                    null, time, null, Long.parseLong(size) << 10, 1, 0, 0, null, null, null, null, null, null));
        }
        return newestFirst;
    }
}
