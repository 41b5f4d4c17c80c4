package dev.coffer.index;

import dev.coffer.encoding.RandomId;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the index knows of a chunk. A cost is stored bytes for each byte of content.
 *
 * @param deltaCost the costs of all delta blocks that have it as a base, added up
 */
public record IndexedChunk(int length, float deltaCost, List<Copy> copies) {
    static final IndexedChunk UNKNOWN = new IndexedChunk(0, 0, List.of());

    /** Less than any delta costs, and more than rounding leaves when all have been taken away. */
    private static final float LEAST_COST = 1e-5f;

    /** A block that holds the chunk. */
    public record Copy(BlockAddress block, boolean delta, float cost) {
        private static final int BYTES = BlockAddress.BYTES + 1 + Float.BYTES;
    }

    static IndexedChunk read(ByteBuffer row) {
        int length = row.getInt();
        float deltaCost = row.getFloat();
        List<Copy> copies = new ArrayList<>();
        while (row.hasRemaining()) {
            copies.add(new Copy(BlockAddress.read(row), row.get() != 0, row.getFloat()));
        }
        return new IndexedChunk(length, deltaCost, copies);
    }

    /** Whether no pack lists the chunk, not even as a base. */
    public boolean isUnknown() {
        return equals(UNKNOWN);
    }

    byte[] bytes() {
        ByteBuffer row = ByteBuffer.allocate(Integer.BYTES + Float.BYTES + copies.size() * Copy.BYTES);
        row.putInt(length).putFloat(deltaCost);
        copies.forEach(copy ->
                row.put(copy.block().bytes()).put((byte) (copy.delta() ? 1 : 0)).putFloat(copy.cost()));
        return row.array();
    }

    IndexedChunk withCopy(int chunkLength, Copy copy) {
        return new IndexedChunk(
                chunkLength,
                deltaCost,
                Stream.concat(Stream.of(copy), copies.stream()).toList());
    }

    IndexedChunk withDelta(float cost) {
        return new IndexedChunk(length, deltaCost + cost < LEAST_COST ? 0 : deltaCost + cost, copies);
    }

    IndexedChunk withoutCopiesIn(RandomId pack) {
        List<Copy> rest = copies.stream()
                .filter(copy -> !copy.block().pack().equals(pack))
                .toList();
        return new IndexedChunk(rest.isEmpty() ? 0 : length, deltaCost, rest);
    }
}
