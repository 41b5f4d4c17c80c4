package dev.coffer.dump;

import static dev.coffer.compression.Packing.join;
import static dev.coffer.dump.Samples.assertCutsRefused;
import static dev.coffer.dump.Samples.assertRefused;
import static dev.coffer.dump.Samples.bytes;
import static dev.coffer.dump.Samples.formatOf;
import static dev.coffer.dump.Samples.inspect;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PostgresCustomCheckTest {
    private static final int MAGIC_BYTES = 5;
    private final byte[] dump = bytes("postgres-18-file-z0.dump");

    @ParameterizedTest
    @CsvSource({
        "postgres-10-pipe.dump, true",
        "postgres-15-pipe.dump, true",
        "postgres-15-file-z0.dump, false",
        "postgres-16-pipe.dump, true",
        "postgres-16-file-z0.dump, false",
        "postgres-18-pipe.dump, true",
        "postgres-18-file-z0.dump, false",
        "postgres-18-schema.dump, true"
    })
    void acceptsTheWholeAndRefusesEveryCut(String name, boolean compressed) {
        byte[] whole = bytes(name);

        assertThat(inspect(whole, Expect.POSTGRES))
                .isEqualTo(new Inspection(DumpFormat.POSTGRES_CUSTOM, null, compressed, false));
        assertCutsRefused(whole, 0, MAGIC_BYTES, Expect.POSTGRES);
        assertCutsRefused(whole, MAGIC_BYTES, whole.length, Expect.AUTO);
    }

    @Test
    void namesTheBlockThatIsMissing() {
        assertRefused(Arrays.copyOf(dump, dump.length - 1))
                .hasMessageContainingAll("data block 3 of 3", "pg_dump died");
    }

    @Test
    void refusesABlockThatWasNotAnnounced() {
        int firstChunk = new String(dump, ISO_8859_1).indexOf("1\tcaf");
        int blockId = firstChunk - 9;
        dump[blockId] ^= 0x40;

        assertRefused(dump).hasMessageContaining("not the ones in its table of contents");
    }

    @Test
    void ignoresWhatFollowsTheLastBlock() {
        assertThat(formatOf(join(dump, new byte[] {1, 2, 3}))).isEqualTo(DumpFormat.POSTGRES_CUSTOM);
    }

    @Test
    void refusesADumpThatWasTreatedAsText() {
        String asText = new String(dump, ISO_8859_1);

        assertRefused(asText.replace("\n", "\r\n").getBytes(ISO_8859_1)).hasMessageContaining("docker exec -t");
        assertRefused(("\uFEFF" + asText).getBytes(UTF_16LE)).hasMessageContaining("PowerShell");
    }

    @Test
    void aNewerLayoutIsNotGuessedAt() {
        dump[6] = PostgresCustomCheck.NEWEST_VERSION + 1;

        assertThat(formatOf(dump)).isNull();
        assertRefused(dump, Expect.POSTGRES).hasMessageContaining("1.12 to 1.16");
    }
}
