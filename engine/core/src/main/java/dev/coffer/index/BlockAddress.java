package dev.coffer.index;

import dev.coffer.encoding.RandomId;
import java.nio.ByteBuffer;
import java.util.Comparator;

/** Where a block lies. */
public record BlockAddress(RandomId pack, int position) implements Comparable<BlockAddress> {
    public static final int BYTES = RandomId.BYTES + Integer.BYTES;
    private static final Comparator<BlockAddress> ORDER =
            Comparator.comparing(BlockAddress::pack).thenComparingInt(BlockAddress::position);

    public static BlockAddress read(ByteBuffer buffer) {
        return new BlockAddress(RandomId.read(buffer), buffer.getInt());
    }

    public byte[] bytes() {
        return ByteBuffer.allocate(BYTES).put(pack.bytes()).putInt(position).array();
    }

    @Override
    public int compareTo(BlockAddress other) {
        return ORDER.compare(this, other);
    }
}
