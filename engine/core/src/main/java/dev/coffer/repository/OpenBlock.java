package dev.coffer.repository;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.coffer.chunk.ChunkId;
import dev.coffer.error.DamagedException;
import dev.coffer.error.StorageException;
import dev.coffer.pack.Block;
import dev.coffer.pack.BlockCodec;
import dev.coffer.pack.CodecPool;
import dev.coffer.pack.CompressionGate;
import dev.coffer.pack.EncodedBlock;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Chunks that will be compressed together, and their bases if they are to be deltas. */
final class OpenBlock {
    private final int maxBytes;
    private final List<PendingChunk> chunks = new ArrayList<>();
    private final Set<ChunkId> bases = new LinkedHashSet<>();
    private int bytes;
    private int dictionaryBytes;

    OpenBlock(int maxBytes) {
        this.maxBytes = maxBytes;
    }

    boolean hasRoomFor(PendingChunk chunk, List<Holdings.Base> chunkBases) {
        return bytes + chunk.bytes.length <= maxBytes
                && chunks.size() < Block.MAX_CHUNKS
                && dictionaryBytes
                                + chunkBases.stream()
                                        .mapToInt(Holdings.Base::length)
                                        .sum()
                        <= Block.MAX_DICTIONARY_BYTES;
    }

    void add(PendingChunk chunk, List<Holdings.Base> chunkBases) {
        chunks.add(chunk);
        bytes += chunk.bytes.length;
        for (Holdings.Base base : chunkBases) {
            if (bases.add(base.id())) {
                dictionaryBytes += base.length();
            }
        }
    }

    int bytes() {
        return bytes;
    }

    /** Reads the bases and compresses. A base that cannot be read makes the block plain. */
    EncodedBlock encode(ChunkReader reader, CodecPool codecs, CompressionGate gate) {
        List<byte[]> content = chunks.stream().map(chunk -> chunk.bytes).toList();
        byte[] dictionary = readDictionary(reader);
        boolean delta = dictionary.length > 0;
        if (delta || gate.isWorthTrying(content)) {
            Optional<ByteString> frame = codecs.call(codec -> codec.compress(content, dictionary));
            if (frame.isPresent()) {
                return new EncodedBlock(frame.get(), true, members(!delta), delta ? List.copyOf(bases) : List.of());
            }
            gate.attemptFailed();
        }
        return new EncodedBlock(
                UnsafeByteOperations.unsafeWrap(BlockCodec.join(content)), false, members(true), List.of());
    }

    private byte[] readDictionary(ChunkReader reader) {
        try {
            return reader.dictionary(List.copyOf(bases));
        } catch (DamagedException | StorageException unreadable) {
            return new byte[0];
        }
    }

    /** Only a plain chunk can be a base, so only it needs to be found by its anchors. */
    private List<Block.Member> members(boolean plain) {
        return chunks.stream()
                .map(chunk -> new Block.Member(chunk.id, chunk.bytes.length, plain ? chunk.anchors : List.of()))
                .toList();
    }
}
