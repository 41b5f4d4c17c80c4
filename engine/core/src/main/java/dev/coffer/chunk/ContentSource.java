package dev.coffer.chunk;

import java.util.Iterator;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** A source for restores, which read many chunks in an order that is known beforehand. */
public interface ContentSource extends ChunkSource {
    /** Reads the data chunks that the steps of a plan need, ahead of the caller. */
    <T> ReadAhead<T> readAhead(Iterator<T> plan, Function<T, Optional<ChunkRef>> need);

    /** Like {@link #readAhead}, but a chunk that is lost comes with no bytes. */
    <T> ReadAhead<T> salvageAhead(Iterator<T> plan, Function<T, Optional<ChunkRef>> need);

    /** Empty if the read meets damage. A failure that says nothing against the data is thrown. */
    <T> Optional<T> unlessLost(Supplier<T> read);
}
