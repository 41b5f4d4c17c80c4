package dev.coffer.parity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.Samples;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.DamagedException;
import dev.coffer.store.MemoryStore;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import dev.coffer.store.Store.Condition;
import dev.coffer.store.Store.Mended;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ParityPropertiesTest {
    private static final ObjectName PACK = ObjectName.pack(new RandomId(1, 2));

    /** One pack and its spare. */
    private static final class Case {
        final MemoryStore store = new MemoryStore();
        final ParityStore parity = ParityStore.over(store, true);
        final Random random;
        final byte[] original;
        final byte[] pack;
        final byte[] spare;

        Case(int size, long seed) {
            random = new Random(seed);
            original = Samples.noise(seed, size);
            parity.put(PACK, Payload.of(original));
            pack = store.objects.get(PACK);
            spare = store.objects.get(PACK.spare()).clone();
        }

        void garble(byte[] bytes, int from, int length) {
            for (int at = from; at < Math.min(bytes.length, from + length); at++) {
                bytes[at] ^= (byte) random.nextInt(1, 256);
            }
        }

        byte[] read(int from, int to) {
            return parity.readChecked(PACK, from, to - from, bytes -> require(bytes, from, to));
        }

        Mended mend() {
            return parity.mend(PACK, content -> require(content.read(0, Integer.MAX_VALUE), 0, original.length));
        }

        void assertMends(Mended expected) {
            int from = random.nextInt(original.length);
            read(from, random.nextInt(from, original.length));
            read(0, original.length);
            assertThat(parity.examine(PACK)).isEqualTo(Condition.MENDABLE);

            assertThat(mend()).isEqualTo(expected);

            assertThat(Arrays.mismatch(store.objects.get(PACK), original)).isEqualTo(-1);
            assertThat(Arrays.mismatch(store.objects.get(PACK.spare()), spare)).isEqualTo(-1);
            assertThat(parity.examine(PACK)).isEqualTo(Condition.SOUND);
            assertThat(parity.ailing().count()).isZero();
        }

        private byte[] require(byte[] bytes, int from, int to) {
            if (!Arrays.equals(bytes, 0, bytes.length, original, from, to)) {
                throw new DamagedException("Wrong bytes.");
            }
            return bytes;
        }
    }

    /** Around each size at which the layout changes, and in between. */
    @Provide
    Arbitrary<Integer> sizes() {
        return Arbitraries.oneOf(
                Arbitraries.integers().between(1, 20_000),
                Arbitraries.integers().between(20_000, 600_000),
                Arbitraries.of(8 << 10, 180 << 10, 512 << 10, 1 << 20, 2 << 20)
                        .flatMap(seam -> Arbitraries.integers().between(seam - 2, seam + 2)));
    }

    @Property(tries = 150, seed = "5")
    void aSectorOrABurstIsMended(@ForAll("sizes") int size, @ForAll long seed) {
        Case test = new Case(size, seed);
        test.garble(test.pack, test.random.nextInt(size), Math.max(4096, size / 50));
        test.assertMends(Mended.OBJECT);
    }

    @Property(tries = 60, seed = "5")
    void anyTwoBytesAreMended(@ForAll("sizes") int size, @ForAll long seed) {
        Case test = new Case(size, seed);
        Layout layout = Layout.of(PACK.kind(), size);
        int first = test.random.nextInt(size);
        int inTheSameStripe = first % layout.rowBytes() + test.random.nextInt(layout.rows()) * layout.rowBytes();
        test.garble(test.pack, first, 1);
        test.garble(test.pack, inTheSameStripe, inTheSameStripe == first ? 0 : 1);
        test.assertMends(Mended.OBJECT);
    }

    @Property(tries = 60, seed = "5")
    void aTailThatIsCutOrAddedIsMended(@ForAll("sizes") int size, @ForAll long seed, @ForAll boolean cut) {
        Case test = new Case(size, seed);
        int change = Math.max(4096, size / 50);
        test.store.objects.put(PACK, Arrays.copyOf(test.pack, Math.max(0, cut ? size - change : size + change)));
        test.assertMends(Mended.OBJECT);
    }

    @Property(tries = 60, seed = "5")
    void aSectorThatCannotBeReadIsMended(@ForAll("sizes") int size, @ForAll long seed) {
        Case test = new Case(size, seed);
        test.store.badSectors.put(PACK, test.random.nextInt(size));
        test.assertMends(Mended.OBJECT);
    }

    @Property(tries = 100, seed = "5")
    void aDamagedSpareDoesNoHarmAndIsWrittenAgain(@ForAll("sizes") int size, @ForAll long seed, @ForAll boolean early) {
        Case test = new Case(size, seed);
        byte[] spare = test.store.objects.get(PACK.spare());
        test.garble(spare, test.random.nextInt(early ? 24 : spare.length), test.random.nextInt(1, 9));
        test.assertMends(Mended.SPARE);
    }

    @Property(tries = 30, seed = "5")
    void oneParityRowMendsAByteWithoutTheOther(@ForAll long seed, @ForAll boolean first) {
        Case test = new Case(300_000, seed);
        int rowBytes = Layout.of(PACK.kind(), 300_000).rowBytes();
        test.garble(test.store.objects.get(PACK.spare()), test.spare.length - (first ? 2 : 1) * rowBytes, rowBytes);
        test.garble(test.pack, test.random.nextInt(300_000), 1);
        test.assertMends(Mended.OBJECT);
    }

    @Property(tries = 30, seed = "5")
    void tooMuchDamageChangesNothing(@ForAll long seed) {
        Case test = new Case(300_000, seed);
        test.garble(test.pack, test.random.nextInt(1000, 250_000), 20_000);

        assertThat(test.read(0, 1000)).hasSize(1000);
        assertThatThrownBy(() -> test.read(0, 300_000)).isInstanceOf(DamagedException.class);
        assertThat(test.parity.examine(PACK)).isEqualTo(Condition.BEYOND_MENDING);
        assertThatThrownBy(test::mend).isInstanceOf(DamagedException.class);
        assertThat(test.store.objects.get(PACK)).isSameAs(test.pack);
        assertThat(test.store.objects.get(PACK.spare())).isEqualTo(test.spare);
    }

    @Property(tries = 2000, seed = "5")
    void everyLayoutCoversItsPromiseAndStaysSmall(@ForAll long seed) {
        Random random = new Random(seed);
        int size = random.nextInt(8193, 16_384 << random.nextInt(13));
        Layout layout = Layout.of(PACK.kind(), size);
        int burstShards = Math.ceilDiv(Math.max(4096, Math.ceilDiv(size, 50)) - 1, layout.shardBytes()) + 1;
        int bytes = 28 + 4 * layout.shards() + (4 + layout.shardBytes()) * layout.parityShards();

        assertThat(layout.isPossible()).isTrue();
        assertThat(layout.parityShards()).isGreaterThanOrEqualTo(burstShards);
        assertThat(bytes).isLessThan(size < 2_000_000 ? 5300 + size / 25 : (int) (size * 0.034));
    }

    @Property(tries = 500, seed = "5")
    void anyNumbersInAHeaderAreRefusedCalmly(
            @ForAll int size, @ForAll int shardBytes, @ForAll int stripes, @ForAll boolean two) {
        ByteBuffer spare = ByteBuffer.allocate(1000).put(new byte[] {'C', 'O', 'F', 'F', 'E', 'R', 'R', 1});
        spare.putInt(size).putInt(shardBytes).putInt(stripes).putInt(two ? 2 : 1);

        assertThat(Spare.parse(PACK, spare.array())).isEmpty();
    }
}
