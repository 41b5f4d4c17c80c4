package dev.coffer.compression;

import static dev.coffer.compression.Packing.join;
import static dev.coffer.compression.Packing.pack;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Random;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class DecodingPropertiesTest {
    @Property(tries = 50, seed = "1952", edgeCases = EdgeCasesMode.NONE)
    void decodesAllMembersHoweverTheyArrive(
            @ForAll Compression compression,
            @ForAll @Size(min = 1, max = 4) List<@IntRange(max = 300_000) Integer> memberLengths,
            @ForAll @IntRange(min = 1, max = 256) int alphabet,
            @ForAll @IntRange(max = 10_240) int paddingBytes,
            @ForAll @IntRange(min = 1, max = 200_000) int pieceBytes,
            @ForAll @IntRange(min = 1, max = 200_000) int readBytes)
            throws IOException {
        byte[] content = {};
        byte[] packed = {};
        for (int length : memberLengths) {
            byte[] member = randomBytes(length, alphabet);
            content = join(content, member);
            packed = join(packed, pack(compression, member));
        }
        NetworkStream source = new NetworkStream(join(packed, new byte[paddingBytes]), pieceBytes);

        ByteArrayOutputStream decoded = new ByteArrayOutputStream();
        try (InputStream in = compression.decode(source)) {
            byte[] buffer = new byte[3 + readBytes];
            for (int count; (count = in.read(buffer, 3, readBytes)) >= 0; ) {
                decoded.write(buffer, 3, count);
            }
        }

        assertThat(decoded.toByteArray()).isEqualTo(content);
        assertThat(source.wasReadToItsEnd()).isTrue();
    }

    private static byte[] randomBytes(int length, int alphabet) {
        Random random = new Random(length);
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
            bytes[i] = (byte) random.nextInt(alphabet);
        }
        return bytes;
    }
}
