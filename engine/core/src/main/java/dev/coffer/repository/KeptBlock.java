package dev.coffer.repository;

import dev.coffer.chunk.ChunkId;
import dev.coffer.encoding.RandomId;
import dev.coffer.index.BlockAddress;
import dev.coffer.pack.Block;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A block of which something must stay.
 *
 * @param chunks what must, and why
 */
record KeptBlock(BlockAddress address, Block block, Map<ChunkId, Need> chunks) {
    /**
     * Why a chunk stays.
     *
     * @param job one whose snapshots have the chunk; null if it is only the base of a delta
     * @param hasRival whether another copy of it is to go
     */
    record Need(@Nullable RandomId job, boolean hasRival) {
        byte[] bytes() {
            return ByteBuffer.allocate(job == null ? 1 : 1 + RandomId.BYTES)
                    .put((byte) (hasRival ? 1 : 0))
                    .put(job == null ? new byte[0] : job.bytes())
                    .array();
        }

        static Need read(byte[] bytes) {
            return new Need(
                    bytes.length == 1
                            ? null
                            : RandomId.read(ByteBuffer.wrap(bytes).position(1)),
                    bytes[0] == 1);
        }
    }

    List<Block.Member> members() {
        return block.chunks().stream()
                .filter(member -> chunks.containsKey(member.id()))
                .toList();
    }

    int keptLength() {
        return members().stream().mapToInt(Block.Member::length).sum();
    }

    /** A delta block is never cut down, since that would take a new delta. */
    boolean staysWhole() {
        return block.isDelta() || chunks.size() == block.chunks().size();
    }

    long keptBytes() {
        return staysWhole() ? block.sealedLength() : (long) block.sealedLength() * keptLength() / block.length();
    }
}
