package dev.coffer.index;

import com.google.protobuf.ByteString;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Changes that a full disk has refused, and that lie over the database until there is room. It never changes. */
record Overlay(NavigableMap<ByteString, Optional<ByteString>> rows, long bytes) {
    static final Overlay EMPTY = new Overlay(new TreeMap<>(ByteString.unsignedLexicographicalComparator()), 0);

    private static final int ROW_OVERHEAD_BYTES = 150;

    /** An empty value deletes its row. */
    Overlay with(Map<ByteString, Optional<ByteString>> changes) {
        NavigableMap<ByteString, Optional<ByteString>> merged = new TreeMap<>(rows);
        merged.putAll(changes);
        return new Overlay(
                merged,
                merged.entrySet().stream()
                        .mapToLong(row -> ROW_OVERHEAD_BYTES
                                + row.getKey().size()
                                + row.getValue().map(ByteString::size).orElse(0))
                        .sum());
    }
}
