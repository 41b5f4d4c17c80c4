package dev.coffer.chunk;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.coffer.Samples;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ChunkerTest {
    private static final long[] GEAR = new Random(1).longs(256).toArray();

    @Property(tries = 40, seed = "1")
    void cutsAsTheFormatSaysHoweverTheBytesArrive(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 400_000) int piece) {
        byte[] bytes = Samples.noise(seed, 1_000_000);
        Arrays.fill(bytes, 200_000, 800_000 - piece, (byte) seed);

        List<ByteString> chunks = cut(bytes, piece);

        assertThat(chunks).map(ByteString::size).isEqualTo(lengthsByTheFormat(bytes));
        assertThat(ByteString.copyFrom(chunks).toByteArray()).isEqualTo(bytes);
    }

    @Test
    void anInsertionSpoilsOnlyChunksNearIt() {
        byte[] before = Samples.noise(1, 8 << 20);
        byte[] after = ByteString.copyFromUtf8("new")
                .concat(ByteString.copyFrom(before))
                .toByteArray();
        List<ByteString> chunks = cut(before, 4096);

        assertThat(before.length / chunks.size()).isBetween(56 << 10, 76 << 10);
        assertThat(cut(after, 4096))
                .filteredOn(chunk -> !chunks.contains(chunk))
                .hasSizeBetween(1, 2);
    }

    @Test
    void knowsTheLastChunkEvenIfItEndsAtACut() {
        List<Boolean> last = new ArrayList<>();
        Chunker chunker = new Chunker(GEAR, (chunk, isLast) -> last.add(isLast));

        chunker.write(new byte[2 * Chunker.MAX_BYTES], 0, 2 * Chunker.MAX_BYTES);
        chunker.cut(true);

        assertThat(last).containsExactly(false, true);
    }

    private static List<ByteString> cut(byte[] bytes, int piece) {
        List<ByteString> chunks = new ArrayList<>();
        Chunker chunker = new Chunker(GEAR, (chunk, last) -> chunks.add(ByteString.copyFrom(chunk)));
        for (int offset = 0; offset < bytes.length; offset += piece) {
            chunker.write(bytes, offset, Math.min(piece, bytes.length - offset));
        }
        chunker.cut(true);
        return chunks;
    }

    private static List<Integer> lengthsByTheFormat(byte[] bytes) {
        List<Integer> lengths = new ArrayList<>();
        long hash = 0;
        int length = 0;
        for (int i = 0; i < bytes.length; i++) {
            hash = hash * 2 + GEAR[bytes[i] & 0xFF];
            length++;
            boolean cut = length >= 16_384 && Long.numberOfLeadingZeros(hash) >= (length > 65_536 ? 15 : 16);
            if (cut || length == 262_144 || i == bytes.length - 1) {
                lengths.add(length);
                length = 0;
            }
        }
        return lengths;
    }
}
