package dev.coffer.pack;

import com.google.protobuf.ByteString;
import dev.coffer.chunk.ChunkId;
import dev.coffer.crypto.ObjectCipher;
import java.util.List;

/** A block that is ready to be sealed into a pack. */
public record EncodedBlock(ByteString payload, boolean compressed, List<Block.Member> chunks, List<ChunkId> bases) {
    Block at(int position) {
        return new Block(position, payload.size() + ObjectCipher.TAG_BYTES, compressed, chunks, bases);
    }
}
