package dev.coffer.pack;

import dev.coffer.chunk.Anchor;
import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.Chunker;
import dev.coffer.crypto.Header;
import dev.coffer.crypto.ObjectCipher;
import dev.coffer.encoding.FieldWriter;
import dev.coffer.encoding.Fields;
import dev.coffer.error.DamagedException;
import java.util.List;

/**
 * One block's row in a pack's table.
 *
 * @param bases for a delta block, the chunks that it copies from
 */
public record Block(int position, int sealedLength, boolean compressed, List<Member> chunks, List<ChunkId> bases) {
    public static final int MAX_BYTES = 1 << 20;
    public static final int MAX_CHUNKS = 1024;
    public static final int MAX_BASE_BYTES = 2 * MAX_BYTES;
    private static final int MAX_BASES = 2 * MAX_CHUNKS;

    private static final int POSITION = 1;
    private static final int SEALED_LENGTH = 2;
    private static final int ENCODING = 3;
    private static final int CHUNK = 4;
    private static final int BASE = 5;

    /** A chunk of the block. */
    public record Member(ChunkId id, int length, List<Anchor> anchors) {
        private static final int ID = 1;
        private static final int LENGTH = 2;
        private static final int ANCHOR = 3;

        private static Member decode(Fields fields) {
            return new Member(
                    ChunkId.decode(fields.bytes(ID)),
                    fields.integer(LENGTH, 1, Chunker.MAX_BYTES),
                    fields.repeatedAs(ANCHOR, Anchor::decode));
        }

        private byte[] encode() {
            FieldWriter out = new FieldWriter().bytes(ID, id.bytes()).number(LENGTH, length);
            anchors.forEach(anchor -> out.bytes(ANCHOR, anchor.bytes()));
            return out.toBytes();
        }
    }

    public static Block decode(Fields fields) {
        Block block = new Block(
                fields.integer(POSITION, Header.BYTES, PackWriter.MAX_BYTES),
                fields.integer(SEALED_LENGTH, ObjectCipher.TAG_BYTES, MAX_BYTES + ObjectCipher.TAG_BYTES),
                fields.integer(ENCODING, 0, 1) == 1,
                fields.repeated(CHUNK, Member::decode),
                fields.repeatedAs(BASE, ChunkId::decode));
        if (block.chunks.isEmpty()
                || block.chunks.size() > MAX_CHUNKS
                || block.bases.size() > MAX_BASES
                || block.length() > MAX_BYTES) {
            throw new DamagedException("A pack's table lists a block that is empty or too large.");
        }
        return block;
    }

    public byte[] encode() {
        FieldWriter out = new FieldWriter()
                .number(POSITION, position)
                .number(SEALED_LENGTH, sealedLength)
                .number(ENCODING, compressed ? 1 : 0);
        chunks.forEach(chunk -> out.bytes(CHUNK, chunk.encode()));
        bases.forEach(base -> out.bytes(BASE, base.bytes()));
        return out.toBytes();
    }

    /** Where the next segment of its pack begins. */
    public int end() {
        return position + sealedLength;
    }

    public boolean isDelta() {
        return !bases.isEmpty();
    }

    /** The bytes of its chunks, decoded. */
    public int length() {
        return chunks.stream().mapToInt(Member::length).sum();
    }

    /** Stored bytes for each byte of content. */
    public float cost() {
        return (float) sealedLength / length();
    }
}
