package dev.coffer.repository;

import dev.coffer.chunk.ChunkId;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.DamagedException;
import dev.coffer.error.StorageException;
import dev.coffer.index.BlockAddress;
import dev.coffer.pack.Block;
import dev.coffer.pack.BlockCodec;
import dev.coffer.pack.CodecPool;
import dev.coffer.pack.Effort;
import dev.coffer.pack.EncodedBlock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Chunks that will be compressed together, and their bases if they are to be deltas. */
final class OpenBlock {
    private final int maxBytes;
    private final List<PendingChunk> chunks = new ArrayList<>();
    private final Set<ChunkId> bases = new LinkedHashSet<>();
    private final Map<RandomId, BlockAddress> lastBaseBlocks = new HashMap<>();

    /** Bases are met in the order in which they lie, so a block is done with once a later one of its pack is needed. */
    private final List<BlockAddress> passedBaseBlocks = new ArrayList<>();

    private int bytes;
    private int baseBytes;

    OpenBlock(int maxBytes) {
        this.maxBytes = maxBytes;
    }

    boolean hasRoomFor(PendingChunk chunk, List<Holdings.Base> chunkBases) {
        int withItsBases = baseBytes;
        for (Holdings.Base base : chunkBases) {
            withItsBases += base.length();
        }
        return bytes + chunk.bytes.length <= maxBytes
                && chunks.size() < Block.MAX_CHUNKS
                && withItsBases <= Block.MAX_BASE_BYTES;
    }

    void add(PendingChunk chunk, List<Holdings.Base> chunkBases) {
        chunks.add(chunk);
        bytes += chunk.bytes.length;
        for (Holdings.Base base : chunkBases) {
            if (bases.add(base.id())) {
                baseBytes += base.length();
                BlockAddress before = lastBaseBlocks.put(base.block().pack(), base.block());
                if (before != null && before.position() < base.block().position()) {
                    passedBaseBlocks.add(before);
                }
            }
        }
    }

    int bytes() {
        return bytes;
    }

    /** Reads the bases and compresses. Bases that cannot be read, or help too little, make the block plain. */
    EncodedBlock encode(ChunkReader reader, CodecPool codecs, Effort effort) {
        List<byte[]> content = chunks.stream().map(chunk -> chunk.bytes).toList();
        Optional<byte[]> delta =
                readBases(reader).flatMap(read -> codecs.call(codec -> codec.compressAsDelta(content, read)));
        if (delta.isPresent()) {
            return new EncodedBlock(delta.get(), true, members(false), List.copyOf(bases));
        }
        Optional<byte[]> frame = effort.isWorthTrying(content)
                ? codecs.call(codec -> codec.compress(content, effort))
                : Optional.empty();
        return new EncodedBlock(
                frame.orElseGet(() -> BlockCodec.join(content)), frame.isPresent(), members(true), List.of());
    }

    private Optional<List<byte[]>> readBases(ChunkReader reader) {
        try {
            return bases.isEmpty() ? Optional.empty() : Optional.of(reader.readBases(List.copyOf(bases)));
        } catch (DamagedException | StorageException unreadable) {
            return Optional.empty();
        } finally {
            // Left in the cache, they would live just long enough to cost full collections.
            passedBaseBlocks.forEach(reader::release);
        }
    }

    /** Only a plain chunk can be a base, so only it needs to be found by its anchors. */
    private List<Block.Member> members(boolean plain) {
        return chunks.stream()
                .map(chunk -> new Block.Member(chunk.id, chunk.bytes.length, plain ? chunk.anchors : List.of()))
                .toList();
    }
}
