package dev.coffer.compression;

import static dev.coffer.compression.Compression.GZIP;
import static dev.coffer.compression.Compression.ZSTD;
import static dev.coffer.compression.Packing.join;
import static dev.coffer.compression.Packing.pack;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdOutputStream;
import dev.coffer.error.IncompleteInputException;
import dev.coffer.error.LimitException;
import dev.coffer.error.NoSpaceException;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompressionTest {
    private static final byte[] ROWS = "1\tAda\n2\tGrace\n".repeat(40).getBytes(UTF_8);
    private static final byte[] SKIPPABLE_FRAME = hex("502a4d18" + "04000000" + "2a000000");

    @ParameterizedTest
    @EnumSource
    void theFirstBytesTellTheFormat(Compression compression) {
        assertThat(Compression.sniff(Arrays.copyOf(pack(compression, ROWS), Compression.SNIFF_BYTES)))
                .contains(compression);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "1f",
                "1f8b07",
                "1f8b08ff",
                "28b52f00",
                "2d2d0a2d2d",
                "425a68",
                "425a683920",
                "fd377a00",
                "502a4d180000000004224d18"
            })
    void otherBytesAreNotRecognised(String start) {
        assertThat(Compression.sniff(hex(start))).isEmpty();
    }

    @Test
    void readsTheSkippableFramesOfPzstd() throws IOException {
        byte[] packed = join(SKIPPABLE_FRAME, pack(ZSTD, ROWS), SKIPPABLE_FRAME, pack(ZSTD, ROWS));

        assertThat(Compression.sniff(Arrays.copyOf(packed, Compression.SNIFF_BYTES)))
                .contains(ZSTD);
        assertThat(decode(ZSTD, packed)).isEqualTo(join(ROWS, ROWS));
    }

    @Test
    void readsEveryOptionalFieldOfAGzipHeader() throws IOException {
        byte[] header = hex("1f8b081e000000000003" + "0200abcd" + "6e616d6500" + "6e6f746500");
        CRC32 crc = new CRC32();
        crc.update(header);
        byte[] headerCrc = {(byte) crc.getValue(), (byte) (crc.getValue() >> 8)};
        byte[] plain = pack(GZIP, ROWS);
        byte[] body = Arrays.copyOfRange(plain, 10, plain.length);

        assertThat(decode(GZIP, join(header, headerCrc, body))).isEqualTo(ROWS);
        assertThatThrownBy(() -> decode(GZIP, join(header, new byte[2], body)))
                .hasMessageContaining("a header fails its checksum");
    }

    @ParameterizedTest
    @EnumSource
    void refusesEveryCutButTheOneBetweenMembers(Compression compression) {
        byte[] member = pack(compression, ROWS);
        byte[] packed = join(member, member);
        for (int length = 0; length < packed.length; length++) {
            byte[] cut = Arrays.copyOf(packed, length);
            if (length != member.length) {
                assertThatThrownBy(() -> decode(compression, cut), "cut at %d", length)
                        .isInstanceOf(IncompleteInputException.class)
                        .hasMessageContaining(compression.label());
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void refusesAWrongTrailer(Compression compression) {
        for (int fromEnd = 1; fromEnd <= (compression == GZIP ? 8 : 4); fromEnd++) {
            byte[] packed = pack(compression, ROWS);
            packed[packed.length - fromEnd] ^= (byte) 0x80;
            assertThatThrownBy(() -> decode(compression, packed))
                    .isInstanceOf(IncompleteInputException.class)
                    .hasMessageContaining("damaged");
        }
    }

    @ParameterizedTest
    @EnumSource
    void refusesAnythingButZerosAfterTheEnd(Compression compression) {
        byte[] member = pack(compression, ROWS);
        for (byte[] extra : List.of(hex("0a"), ROWS, join(new byte[200_000], hex("01")), join(new byte[7], member))) {
            assertThatThrownBy(() -> decode(compression, join(member, extra)))
                    .isInstanceOf(IncompleteInputException.class)
                    .hasMessageContaining("other data follows its end");
        }
    }

    @ParameterizedTest
    @EnumSource
    void refusesInputOfAnotherFormat(Compression compression) {
        assertThatThrownBy(() -> decode(compression, ROWS))
                .isInstanceOf(IncompleteInputException.class)
                .hasMessageContaining("does not begin like a " + compression.label());
    }

    @ParameterizedTest
    @EnumSource
    void aFailureOfTheSourcePassesThroughAndStays(Compression compression) throws IOException {
        byte[] packed = pack(compression, ROWS);
        for (Exception failure : List.of(new EOFException("reset"), new NoSpaceException("full"))) {
            for (int length = 0; length <= packed.length; length++) {
                NetworkStream source = new NetworkStream(Arrays.copyOf(packed, length), 7).thenFailing(failure);
                try (InputStream in = compression.decode(source)) {
                    assertThatThrownBy(in::readAllBytes).isSameAs(failure);
                    assertThatThrownBy(in::read).isSameAs(failure);
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aClosedDecoderDoesNotPassForAnEndedOne(Compression compression) throws IOException {
        InputStream in = compression.decode(new NetworkStream(pack(compression, ROWS), 7));
        assertThat(in.read()).isEqualTo(ROWS[0]);
        in.close();
        in.close();

        assertThatThrownBy(in::read).isInstanceOf(IOException.class).hasMessageContaining("closed");
    }

    @Test
    void allowsTheWindowOfLongModeAndNoMore() throws IOException {
        assertThat(decode(ZSTD, packWithWindow(27))).isEqualTo(ROWS);
        assertThatThrownBy(() -> decode(ZSTD, packWithWindow(28)))
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("128 MiB");
    }

    @Test
    void readsXzStreamsWithPaddingBetweenThem() throws IOException {
        byte[] stream = pack(Compression.XZ, ROWS);

        assertThat(decode(Compression.XZ, join(stream, new byte[8], stream))).isEqualTo(join(ROWS, ROWS));
    }

    @Test
    void allowsTheWindowOfTheHighestXzLevelAndNoMore() throws IOException {
        assertThat(decode(Compression.XZ, xzWithWindow(28))).isEqualTo(ROWS);
        assertThatThrownBy(() -> decode(Compression.XZ, xzWithWindow(29)))
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("64 MiB");
    }

    @Test
    void allowsAnEmptyDiskImageButNotABomb() throws IOException {
        byte[] frame = pack(ZSTD, new byte[32 << 20]);
        byte[] bomb = join(Collections.nCopies(1024, frame).toArray(byte[][]::new));
        long[] decoded = {0};
        try (InputStream in = ZSTD.decode(new NetworkStream(bomb, 1 << 16))) {
            assertThatThrownBy(() -> {
                        byte[] buffer = new byte[1 << 17];
                        for (int count; (count = in.read(buffer)) >= 0; ) {
                            decoded[0] += count;
                        }
                    })
                    .isInstanceOf(LimitException.class)
                    .hasMessageContaining("10000 times");
        }
        assertThat(decoded[0])
                .isBetween(Compression.EXPANSION_ALLOWANCE_BYTES, 2 * Compression.EXPANSION_ALLOWANCE_BYTES);
    }

    /** Rewrites the first block's header, since an encoder would need ten times the window. 28 stands for 64 MiB. */
    private static byte[] xzWithWindow(int code) {
        byte[] packed = pack(Compression.XZ, ROWS);
        packed[16] = (byte) code;
        CRC32 crc = new CRC32();
        crc.update(packed, 12, 8);
        ByteBuffer.wrap(packed).order(ByteOrder.LITTLE_ENDIAN).putInt(20, (int) crc.getValue());
        return packed;
    }

    private static byte[] packWithWindow(int log) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new ZstdOutputStream(packed).setLong(27).setWindowLog(log)) {
            out.write(ROWS);
        }
        return packed.toByteArray();
    }

    private static byte[] decode(Compression compression, byte[] packed) throws IOException {
        try (InputStream in = compression.decode(new NetworkStream(packed, 1000))) {
            return in.readAllBytes();
        }
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }
}
