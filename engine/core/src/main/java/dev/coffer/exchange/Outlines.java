package dev.coffer.exchange;

import com.google.protobuf.ByteString;
import dev.coffer.chunk.ChunkId;
import dev.coffer.encoding.Json;
import dev.coffer.scratch.Scratch;
import dev.coffer.scratch.SpillMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Outlines by a page's name, for any number of pages. For one thread. */
final class Outlines implements AutoCloseable {
    private static final int MAX_RECENT = 4096;

    private final SpillMap all;
    private final Map<ChunkId, Outline> recent = new HashMap<>();

    Outlines(Scratch scratch) {
        all = scratch.newMap();
    }

    Optional<Outline> find(ChunkId name) {
        return Optional.ofNullable(recent.get(name))
                .or(() -> all.get(ByteString.copyFrom(name.bytes()))
                        .map(json -> Json.decode(json.toByteArray(), Outline.class)));
    }

    void put(ChunkId name, Outline outline) {
        if (recent.size() == MAX_RECENT) {
            recent.forEach(
                    (key, value) -> all.put(ByteString.copyFrom(key.bytes()), ByteString.copyFrom(Json.encode(value))));
            recent.clear();
        }
        recent.put(name, outline);
    }

    @Override
    public void close() {
        all.close();
    }
}
