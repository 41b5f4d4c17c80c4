package dev.coffer.scratch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.coffer.Samples;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScratchTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"0, 0", "100, 0", "300000, 0", "300000, 16000000"})
    void sortsAndKeepsTheOrderOfEqualKeys(int count, int memoryBytes) {
        RandomGenerator random = new Random(1);
        List<String> rows = IntStream.range(0, count)
                .mapToObj(i -> "%05d=%d".formatted(random.nextInt(99_999), i))
                .toList();
        List<String> sorted = new ArrayList<>();

        try (Sorter sorter = new Scratch(folder, memoryBytes, random).newSorter()) {
            for (int i = 0; i < count; i++) {
                sorter.add(
                        rows.get(i).substring(0, 5).getBytes(UTF_8), rows.get(i).getBytes(UTF_8));
                if (i == count / 10) {
                    assertThat(sorter.sorted()).toIterable().hasSize(i + 1);
                }
            }
            sorter.sorted().forEachRemaining(row -> sorted.add(new String(row.value, UTF_8)));
        }

        assertThat(sorted)
                .isEqualTo(rows.stream()
                        .sorted(Comparator.comparing(row -> row.substring(0, 5)))
                        .toList());
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aMapKeepsTheLatestValueOfEachKeyOnDisk() {
        try (SpillMap map = new Scratch(folder, 0, new Random(1)).newMap()) {
            for (int i = 0; i < 60_000; i++) {
                map.put(ByteString.copyFromUtf8("key " + i % 40_000), ByteString.copyFromUtf8("value " + i));
            }

            for (int i = 20_000; i < 60_000; i += 7) {
                assertThat(map.get(ByteString.copyFromUtf8("key " + i % 40_000)))
                        .contains(ByteString.copyFromUtf8("value " + i));
            }
            assertThat(map.get(ByteString.copyFromUtf8("other"))).isEmpty();
        }
    }

    @Test
    void aSpoolGivesBackItemsOfAnySize() {
        List<byte[]> items = IntStream.of(0, 16_376, 0, 16_380, 5, 100_000, 1)
                .mapToObj(length -> Samples.noise(length, length))
                .toList();

        try (Spool spool = new Scratch(folder, 0, new Random(1)).newSpool()) {
            items.forEach(spool::append);

            assertThat(spool.items()).toIterable().containsExactlyElementsOf(items);
        }
    }
}
