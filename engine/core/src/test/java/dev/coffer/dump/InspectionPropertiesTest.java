package dev.coffer.dump;

import static dev.coffer.dump.Samples.assertRefused;
import static dev.coffer.dump.Samples.bytes;
import static dev.coffer.dump.Samples.inspect;
import static dev.coffer.dump.Samples.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.coffer.compression.NetworkStream;
import dev.coffer.error.IncompleteInputException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class InspectionPropertiesTest {
    /** The sizes put the closing comment before, across and behind the end of the head and the start of the tail. */
    @Property(tries = 100, seed = "15")
    void theClosingCommentIsFoundAtAnySize(
            @ForAll("sizesNearTheSeams") int size, @ForAll @IntRange(min = 1, max = 200_000) int pieceBytes)
            throws IOException {
        String sample = text("postgres-18.sql");
        byte[] dump = sample.replace("café", "x".repeat(size - sample.length())).getBytes(UTF_8);

        assertThat(DumpInspector.inspect(new NetworkStream(dump, pieceBytes), Expect.AUTO)
                        .format())
                .isEqualTo(DumpFormat.POSTGRES);
        assertRefused(Arrays.copyOf(dump, dump.length - 3));
    }

    @Provide
    Arbitrary<Integer> sizesNearTheSeams() {
        return Arbitraries.of(Excerpt.HEAD_BYTES, Excerpt.HEAD_BYTES + Excerpt.TAIL_BYTES, 300_000)
                .flatMap(seam -> Arbitraries.integers().between(seam - 20, seam + 160));
    }

    @Property(tries = 2000, seed = "18")
    void damageIsAcceptedOrRefusedButNeverCrashes(@ForAll("binarySamples") String name, @ForAll long seed) {
        byte[] dump = bytes(name);
        Random random = new Random(seed);
        for (int i = 0; i < 3; i++) {
            dump[random.nextInt(1 + random.nextInt(dump.length))] = (byte) random.nextInt(256);
        }

        assertThat(catchThrowable(() -> inspect(dump, Expect.AUTO)))
                .satisfiesAnyOf(
                        thrown -> assertThat(thrown).isNull(),
                        thrown -> assertThat(thrown).isInstanceOf(IncompleteInputException.class));
    }

    @Provide
    Arbitrary<String> binarySamples() {
        return Arbitraries.of("postgres-10-pipe.dump", "postgres-18-file-z0.dump", "postgres-15.tar");
    }
}
