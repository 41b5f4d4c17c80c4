package dev.coffer.pack;

import dev.coffer.chunk.ChunkId;
import dev.coffer.crypto.ObjectCipher;
import java.util.List;

/** A block that is ready to be sealed into a pack. */
@SuppressWarnings("ArrayRecordComponent") // A copy of each block would show in the time of a backup.
public record EncodedBlock(byte[] payload, boolean compressed, List<Block.Member> chunks, List<ChunkId> bases) {
    Block at(int position) {
        return new Block(position, payload.length + ObjectCipher.TAG_BYTES, compressed, chunks, bases);
    }
}
