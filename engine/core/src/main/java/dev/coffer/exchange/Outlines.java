package dev.coffer.exchange;

import com.google.protobuf.ByteString;
import dev.coffer.chunk.ChunkId;
import dev.coffer.encoding.Json;
import dev.coffer.scratch.Scratch;
import dev.coffer.scratch.SpillMap;
import java.util.Optional;

/** Outlines by a page's name, within the memory that all work shares. For one thread. */
final class Outlines implements AutoCloseable {
    private final SpillMap all;

    Outlines(Scratch scratch) {
        all = scratch.newMap();
    }

    Optional<Outline> find(ChunkId name) {
        return all.get(ByteString.copyFrom(name.bytes())).map(json -> Json.decode(json.toByteArray(), Outline.class));
    }

    void put(ChunkId name, Outline outline) {
        all.put(ByteString.copyFrom(name.bytes()), ByteString.copyFrom(Json.encode(outline)));
    }

    @Override
    public void close() {
        all.close();
    }
}
