package dev.coffer.chunk;

import com.google.protobuf.ByteString;
import dev.coffer.encoding.Fields;
import java.nio.ByteBuffer;

/** A hint that survives most changes to a chunk: a keyed hash of how it begins or ends. */
public record Anchor(long hash) {
    public static Anchor decode(ByteString field) {
        return new Anchor(Fields.exactly(Long.BYTES, field).getLong());
    }

    public byte[] bytes() {
        return ByteBuffer.allocate(Long.BYTES).putLong(hash).array();
    }
}
