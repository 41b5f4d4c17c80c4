package dev.coffer.dump;

import static dev.coffer.compression.Packing.join;
import static dev.coffer.dump.Samples.assertCutsRefused;
import static dev.coffer.dump.Samples.assertRefused;
import static dev.coffer.dump.Samples.bytes;
import static dev.coffer.dump.Samples.formatOf;
import static dev.coffer.dump.Samples.inspect;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class TarCheckTest {
    private static final int MAGIC_END = 265;
    private static final byte[] END = new byte[1024];
    private static final byte[] FILE = join(header('0', 700), padded("x".repeat(700)));

    @Test
    void acceptsAWholeDumpAndRefusesEveryCut() {
        byte[] whole = bytes("postgres-15.tar");

        assertThat(inspect(whole, Expect.POSTGRES).format()).isEqualTo(DumpFormat.POSTGRES_TAR);
        assertThat(inspect(whole, Expect.TAR).format()).isEqualTo(DumpFormat.POSTGRES_TAR);
        assertCutsRefused(whole, 0, MAGIC_END, Expect.POSTGRES);
        assertCutsRefused(whole, MAGIC_END, whole.length, Expect.AUTO);
        assertRefused(Arrays.copyOf(whole, 4096)).hasMessageContainingAll("tar-format dump", "pg_dump died");
    }

    @Test
    void aTableOfContentsWithoutTheRestoreScriptIsOnlyATar() {
        byte[] tar = join(header('0', 0, block -> put(block, 0, "toc.dat\0")), END);

        assertThat(formatOf(tar)).isEqualTo(DumpFormat.TAR);
        assertRefused(tar, Expect.POSTGRES);
    }

    @Test
    void zerosInsideAFileAreNotTheEnd() {
        assertWholeOnly(header('0', 2048), new byte[2048]);
    }

    @Test
    void readsASizeInBase256() {
        assertWholeOnly(header('0', 0, block -> put(block, 124, "\200" + "\0".repeat(9) + "\10\0")), new byte[2048]);
    }

    @Test
    void refusesASizeThatOverflows() {
        assertRefused(join(header('0', 0, block -> put(block, 124, "\200" + "\377".repeat(11))), END))
                .hasMessageContaining("no valid size");
    }

    @Test
    void aPaxSizeHoldsForTheNextFileOnly() {
        String records = """
                13 size=2048
                25 comment=
                13 size=9999
                """;
        assertWholeOnly(
                join(header('x', records.length()), padded(records), header('L', 4), padded("name")),
                join(header('0', 0), new byte[2048]),
                FILE);
    }

    @Test
    void passesTheExtraBlocksOfAGnuSparseMap() {
        byte[] continued = new byte[512];
        continued[504] = 1;
        byte[] sparse = header('S', 512, block -> {
            put(block, 257, "ustar  \0");
            block[482] = 1;
        });
        assertWholeOnly(sparse, continued, padded("last part of the map"), padded("data"));
    }

    @Test
    void foldersAndHardLinksHaveNoContentWhateverTheirSize() {
        assertWholeOnly(header('5', 4096), header('1', 4096), FILE);
    }

    @Test
    void recognisesTheOldestFormatByItsChecksum() {
        byte[] old = header('\0', 0, block -> put(block, 257, "\0".repeat(8)));

        assertThat(formatOf(join(old, END))).isEqualTo(DumpFormat.TAR);
        assertRefused(old);
    }

    @Test
    void checksEachOfJoinedArchives() {
        byte[] first = join(FILE, END, new byte[2048]);
        byte[] both = join(first, FILE, END);

        assertThat(formatOf(both)).isEqualTo(DumpFormat.TAR);
        assertCutsRefused(both, first.length + 1, both.length, Expect.AUTO);
    }

    @Test
    void ignoresWhatFillsTheLastRecord() {
        assertThat(formatOf(join(FILE, END, new byte[77]))).isEqualTo(DumpFormat.TAR);
        assertThat(formatOf(join(FILE, END, padded("stale")))).isEqualTo(DumpFormat.TAR);
    }

    @Test
    void staleHeadersInTheLastRecordAreNoArchive() {
        byte[] twoRecords =
                Arrays.copyOf(join(header('0', 10_240), new byte[10_240], END, header('0', 99_999)), 20_480);

        assertThat(formatOf(twoRecords)).isEqualTo(DumpFormat.TAR);
        assertRefused(Arrays.copyOf(twoRecords, 20_480 - 512));
        assertRefused(Arrays.copyOf(twoRecords, 20_480 + 512));
    }

    @Test
    void refusesADamagedHeader() {
        byte[] tar = join(FILE, FILE, END);
        tar[FILE.length] ^= 1;

        assertRefused(tar).hasMessageContaining("checksum");
        assertRefused(join(FILE, new byte[512], FILE, END)).hasMessageContaining("block of zeros");
    }

    @Test
    void anArchiveWithoutEntriesIsNotEnough() {
        assertThat(formatOf(new byte[10_240])).isNull();
        assertRefused(new byte[10_240], Expect.TAR).hasMessageContaining("without entries");
    }

    private static void assertWholeOnly(byte[]... entries) {
        byte[] tar = join(join(entries), END);
        assertThat(inspect(tar, Expect.TAR).format()).isEqualTo(DumpFormat.TAR);
        for (int length = 512; length < tar.length; length += 256) {
            assertRefused(Arrays.copyOf(tar, length)).hasMessageContaining("zero blocks");
        }
    }

    private static byte[] header(char type, int size) {
        return header(type, size, block -> {});
    }

    private static byte[] header(char type, int size, Consumer<byte[]> change) {
        byte[] block = padded("entry");
        put(block, 124, "%011o".formatted(size));
        put(block, 148, " ".repeat(8) + type);
        put(block, 257, "ustar\0" + "00");
        change.accept(block);
        put(block, 148, "%06o\0".formatted(new String(block, ISO_8859_1).chars().sum()));
        return block;
    }

    private static byte[] padded(String content) {
        return Arrays.copyOf(content.getBytes(ISO_8859_1), Math.ceilDiv(content.length(), 512) * 512);
    }

    private static void put(byte[] block, int at, String text) {
        System.arraycopy(text.getBytes(ISO_8859_1), 0, block, at, text.length());
    }
}
