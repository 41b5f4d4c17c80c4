package dev.coffer.chunk;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.protobuf.ByteString;
import dev.coffer.encoding.Fields;
import java.nio.ByteBuffer;
import java.util.HexFormat;

/** The keyed hash of a chunk. */
public record ChunkId(long first, long second, long third, long fourth) {
    public static final int BYTES = 32;

    public static ChunkId read(ByteBuffer buffer) {
        return new ChunkId(buffer.getLong(), buffer.getLong(), buffer.getLong(), buffer.getLong());
    }

    public static ChunkId decode(ByteString field) {
        return read(Fields.exactly(BYTES, field));
    }

    @JsonCreator
    public static ChunkId of(String hex) {
        return decode(ByteString.fromHex(hex));
    }

    public byte[] bytes() {
        return ByteBuffer.allocate(BYTES)
                .putLong(first)
                .putLong(second)
                .putLong(third)
                .putLong(fourth)
                .array();
    }

    @JsonValue
    @Override
    public String toString() {
        return HexFormat.of().formatHex(bytes());
    }
}
