package dev.coffer.dump;

import static dev.coffer.compression.Packing.join;
import static dev.coffer.compression.Packing.pack;
import static dev.coffer.dump.Samples.assertCutsRefused;
import static dev.coffer.dump.Samples.assertRefused;
import static dev.coffer.dump.Samples.bytes;
import static dev.coffer.dump.Samples.inspect;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.compression.Compression;
import dev.coffer.compression.NetworkStream;
import dev.coffer.error.IncompleteInputException;
import dev.coffer.error.LimitException;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DumpInspectorTest {
    private static final List<String> ONE_OF_EACH_KIND =
            List.of("postgres-18.sql", "postgres-18-pipe.dump", "postgres-15.tar");
    private static final byte[] NOTHING = {};

    @ParameterizedTest
    @EnumSource
    void looksThroughCompression(Compression compression) {
        for (String name : ONE_OF_EACH_KIND) {
            byte[] whole = bytes(name);
            Inspection plain = inspect(whole, Expect.POSTGRES);

            assertThat(inspect(pack(compression, whole), Expect.POSTGRES))
                    .isEqualTo(new Inspection(plain.format(), compression, plain.compressedInside(), false));
            assertRefused(pack(compression, Arrays.copyOf(whole, whole.length / 2)))
                    .hasMessageContaining("pg_dump died");
        }
    }

    @ParameterizedTest
    @EnumSource
    void refusesCutCompressionWhateverItHolds(Compression compression) {
        byte[] text = pack(compression, "not a dump".getBytes(UTF_8));
        assertThat(inspect(text, Expect.AUTO)).isEqualTo(new Inspection(null, compression, false, false));
        // bzip2 opens with three letters, which alone may be anything.
        assertCutsRefused(text, compression == Compression.BZIP2 ? 4 : 2, text.length, Expect.AUTO);

        for (String name : ONE_OF_EACH_KIND) {
            byte[] dump = pack(compression, bytes(name));
            assertRefused(Arrays.copyOf(dump, dump.length - 1)).hasMessageContaining(compression.label() + " stream");
        }
    }

    @ParameterizedTest
    @EnumSource
    void reportsEmptyContent(Compression compression) {
        assertThat(inspect(NOTHING, Expect.AUTO)).isEqualTo(new Inspection(null, null, false, true));
        assertThat(inspect(pack(compression, NOTHING), Expect.AUTO))
                .isEqualTo(new Inspection(null, compression, false, true));
        assertRefused(pack(compression, NOTHING), Expect.MYSQL).hasMessageContaining("empty input");
    }

    @Test
    void noneChecksNothing() {
        Inspection unchecked = new Inspection(null, null, false, false);

        assertThat(inspect(Arrays.copyOf(bytes("postgres-18.sql"), 500), Expect.NONE))
                .isEqualTo(unchecked);
        assertThat(inspect(Arrays.copyOf(pack(Compression.GZIP, NOTHING), 12), Expect.NONE))
                .isEqualTo(unchecked);
        assertThat(inspect(NOTHING, Expect.NONE).empty()).isTrue();
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "MYSQL", "TAR"})
    void aNamedFormatRefusesTheOthers(Expect expect) {
        assertRefused(bytes("sqlite-3.40.sql"), expect).hasMessageContaining("SQLite dump is not accepted");
        assertRefused("connection refused\n".getBytes(UTF_8), expect).hasMessageContaining("must begin like");
    }

    @Test
    void aLimitStaysALimitAndNamesTheOverride() {
        byte[] frameWithHugeWindow = HexFormat.of().parseHex("28b52ffd00a0" + "010000");

        assertThatThrownBy(() -> inspect(frameWithHugeWindow, Expect.AUTO))
                .isInstanceOf(LimitException.class)
                .hasMessageContainingAll("window", "expect=none");
    }

    @Test
    void aFailureOfTheSourcePassesThrough() {
        List<Exception> failures =
                List.of(new EOFException(), new IncompleteInputException("digest"), new LimitException("size"));
        for (String name : ONE_OF_EACH_KIND) {
            for (byte[] body : List.of(bytes(name), pack(Compression.GZIP, bytes(name)))) {
                for (Exception failure : failures) {
                    NetworkStream source = new NetworkStream(body, 100).thenFailing(failure);
                    assertThatThrownBy(() -> DumpInspector.inspect(source, Expect.AUTO))
                            .isSameAs(failure);
                }
            }
        }
    }

    @Test
    void readsEverythingInLargeCalls() throws IOException {
        byte[] noise = new byte[1 << 20];
        new Random(1).nextBytes(noise);
        for (byte[] body : List.of(noise, pack(Compression.ZSTD, noise), join(bytes("postgres-15.tar"), noise))) {
            NetworkStream source = new NetworkStream(body, 1400);

            assertThat(DumpInspector.inspect(source, Expect.AUTO).empty()).isFalse();
            assertThat(source.wasReadToItsEnd()).isTrue();
            assertThat(source.smallestRequest()).isGreaterThanOrEqualTo(64 << 10);
        }
    }
}
