package dev.coffer.pack;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import dev.coffer.Samples;
import dev.coffer.chunk.ChunkId;
import dev.coffer.error.DamagedException;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlockCodecTest {
    private final BlockCodec codec = new BlockCodec();

    @AfterEach
    void close() {
        codec.close();
    }

    @Test
    void aFewChangedBytesCostLittleMoreThanThemselves() {
        List<byte[]> bases = List.of(Samples.noise(1, 50_000), Samples.noise(2, 200_000));
        List<byte[]> chunks = List.of(Samples.changed(3, bases.get(1), 3), Samples.changed(4, bases.get(0), 3));

        byte[] delta = codec.compressAsDelta(chunks, bases).orElseThrow();

        assertThat(delta.length).isLessThan(200);
        assertThat(decode(delta, chunks, bases)).containsExactlyElementsOf(chunks);
    }

    @Test
    void piecesThatWereMovedRepeatedDroppedOrAddedComeBack() {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            byte[] base = Samples.rows(seed, 1000 + random.nextInt(100_000));
            List<byte[]> chunks = new ArrayList<>(List.of(base));
            for (int count = random.nextInt(5); count >= 0; count--) {
                ByteArrayOutputStream chunk = new ByteArrayOutputStream();
                for (int pieces = random.nextInt(8); pieces >= 0; pieces--) {
                    int from = random.nextInt(base.length);
                    chunk.writeBytes(Samples.noise(random.nextLong(), random.nextInt(40)));
                    chunk.write(base, from, 1 + random.nextInt(Math.min(base.length - from, 1 << random.nextInt(14))));
                }
                chunks.add(random.nextInt(chunks.size() + 1), chunk.toByteArray());
            }

            byte[] delta = codec.compressAsDelta(chunks, List.of(base)).orElseThrow();

            assertThat(decode(delta, chunks, List.of(base))).as("seed %d", seed).containsExactlyElementsOf(chunks);
        }
    }

    @Test
    void aCopyIsFoundBehindALongRunOfNewBytes() {
        byte[] base = Samples.noise(1, 100_000);
        byte[] chunk = BlockCodec.join(List.of(Samples.noise(2, 150_001), base));

        assertThat(codec.compressAsDelta(List.of(chunk), List.of(base)).orElseThrow().length)
                .isLessThan(150_100);
    }

    @Test
    void theLargestBlockOfTheShortestCopiesFits() {
        byte[] base = Samples.noise(1, Block.MAX_BASE_BYTES);
        ByteBuffer chunk = ByteBuffer.allocate(Block.MAX_BYTES);
        new Random(2).ints(Block.MAX_BYTES / 32, 0, base.length / 16 - 2).forEach(at -> chunk.put(base, 16 * at, 32));
        List<byte[]> chunks = List.of(chunk.array());

        byte[] delta = codec.compressAsDelta(chunks, List.of(base)).orElseThrow();

        assertThat(decode(delta, chunks, List.of(base))).containsExactlyElementsOf(chunks);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 15, 16, 33, Block.MAX_BYTES})
    void basesThatShareNothingMakeNoDelta(int length) {
        assertThat(codec.compressAsDelta(List.of(Samples.noise(1, length)), List.of(Samples.noise(2, length))))
                .isEmpty();
    }

    @Test
    void aScriptWithAnyByteChangedGivesChunksOrADamageReport() {
        List<byte[]> bases = List.of(Samples.rows(1, 5000));
        List<byte[]> chunks = List.of(Samples.changed(2, bases.getFirst(), 4));
        byte[] script = Zstd.decompress(codec.compressAsDelta(chunks, bases).orElseThrow(), Block.MAX_BYTES);
        int refused = 0;
        for (int at = 0; at < script.length; at++) {
            for (int value : new int[] {0, 1, 0x7F, 0x80, 0xFF}) {
                byte[] wrong = script.clone();
                wrong[at] = (byte) value;
                try {
                    assertThat(decode(Zstd.compress(wrong), chunks, bases).getFirst())
                            .hasSameSizeAs(chunks.getFirst());
                } catch (DamagedException e) {
                    refused++;
                }
            }
        }
        assertThat(refused).isPositive();
        assertThatThrownBy(() -> decode(Zstd.compress(new byte[3]), chunks, bases))
                .isInstanceOf(DamagedException.class);
    }

    @Test
    void noiseIsSkippedAfterAFailureButNeverText() {
        Effort effort = new Effort();
        List<byte[]> noise = List.of(Samples.noise(1, 1 << 20));
        assertThat(effort.isWorthTrying(noise)).isTrue();
        assertThat(codec.compress(noise, effort)).isEmpty();

        assertThat(effort.isWorthTrying(List.of(noise.getFirst(), Samples.rows(1, 100_000))))
                .isTrue();
        assertThat(IntStream.range(0, 16).filter(i -> effort.isWorthTrying(noise)))
                .containsExactly(15);
    }

    @Test
    void theSearchIsShortOnlyWhereThatLosesLittle() {
        byte[] digits = HexFormat.of().formatHex(Samples.noise(1, 200_000)).getBytes(US_ASCII);
        ByteBuffer phrases = ByteBuffer.allocate(400_000);
        new Random(2).ints(phrases.capacity() / 20, 0, 3000).forEach(at -> phrases.put(digits, 20 * at, 20));

        assertThat(searchAfter(digits)).isEqualTo(Effort.Search.SHORT);
        assertThat(searchAfter(phrases.array())).isEqualTo(Effort.Search.LONG);
    }

    private Effort.Search searchAfter(byte[] block) {
        Effort effort = new Effort();
        assertThat(codec.compress(List.of(block), effort)).isPresent();
        return effort.next();
    }

    private List<byte[]> decode(byte[] delta, List<byte[]> like, List<byte[]> bases) {
        ChunkId anyId = new ChunkId(1, 2, 3, 4);
        List<Block.Member> members = like.stream()
                .map(chunk -> new Block.Member(anyId, chunk.length, List.of()))
                .toList();
        return codec.decode(new Block(0, delta.length, true, members, List.of(anyId)), delta, bases);
    }
}
