package dev.coffer.chunk;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.coffer.concurrent.Background;
import dev.coffer.error.DamagedException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Function;

/**
 * Goes through a plan in order, with the chunks of the coming steps being read meanwhile. When other restores have
 * used up the room for that, it reads a chunk at a time. For one thread.
 */
public final class ReadAhead<T> implements Iterator<ReadAhead.Step<T>>, AutoCloseable {

    private static final int BATCH_STEPS = 512;

    /** A step of the plan, with its chunk; no bytes if it needs none, or a salvage finds it lost. */
    public record Step<T>(T planned, ByteString chunk) {}

    /** A plan that may itself read ahead, and so learns how far its steps have been read. */
    public interface Plan<T> extends Iterator<T>, AutoCloseable {
        /** The chunks of so many more steps have been read. */
        default void done(int steps) {}

        @Override
        default void close() {}

        static <T> Plan<T> of(Iterator<T> steps) {
            return new Plan<>() {
                @Override
                public boolean hasNext() {
                    return steps.hasNext();
                }

                @Override
                public T next() {
                    return steps.next();
                }
            };
        }
    }

    private final Plan<T> plan;
    private final int batchBytes;
    private final Function<T, Optional<ChunkRef>> need;
    private final Function<List<ChunkId>, List<byte[]>> reader;
    private final Semaphore room;
    private final Deque<CompletableFuture<List<Step<T>>>> coming = new ArrayDeque<>();
    private final int maxBatches = Runtime.getRuntime().availableProcessors() + 2;
    private Iterator<Step<T>> current = Collections.emptyIterator();
    private int roomHeld;

    /** Each batch that is being read takes one permit of the room. */
    public ReadAhead(
            Plan<T> plan,
            int batchBytes,
            Function<T, Optional<ChunkRef>> need,
            Function<List<ChunkId>, List<byte[]>> reader,
            Semaphore room) {
        this.plan = plan;
        this.batchBytes = batchBytes;
        this.need = need;
        this.reader = reader;
        this.room = room;
    }

    @Override
    public boolean hasNext() {
        return current.hasNext() || !coming.isEmpty() || plan.hasNext();
    }

    @Override
    public Step<T> next() {
        if (!current.hasNext()) {
            releaseUnusedRoom();
            while (coming.size() < maxBatches && plan.hasNext() && room.tryAcquire()) {
                roomHeld++;
                List<T> batch = nextBatch();
                coming.add(Background.supply(() -> read(batch)));
            }
            List<Step<T>> steps = coming.isEmpty() ? read(List.of(plan.next())) : Background.await(coming.remove());
            plan.done(steps.size());
            current = steps.iterator();
        }
        return current.next();
    }

    @Override
    public void close() {
        coming.forEach(Background::awaitEnd);
        coming.clear();
        plan.close();
        releaseUnusedRoom();
    }

    private void releaseUnusedRoom() {
        current = Collections.emptyIterator();
        room.release(roomHeld - coming.size());
        roomHeld = coming.size();
    }

    private List<T> nextBatch() {
        List<T> batch = new ArrayList<>();
        int bytes = 0;
        while (bytes < batchBytes && batch.size() < BATCH_STEPS && plan.hasNext()) {
            batch.add(plan.next());
            bytes += need.apply(batch.getLast()).map(ChunkRef::length).orElse(0);
        }
        return batch;
    }

    private List<Step<T>> read(List<T> batch) {
        Iterator<byte[]> chunks = reader.apply(batch.stream()
                        .flatMap(step -> need.apply(step).stream())
                        .map(ChunkRef::id)
                        .toList())
                .iterator();
        List<Step<T>> steps = new ArrayList<>();
        for (T step : batch) {
            steps.add(new Step<>(
                    step,
                    need.apply(step)
                            .map(wanted -> checkLength(wanted, chunks.next()))
                            .orElse(ByteString.EMPTY)));
        }
        return steps;
    }

    private static ByteString checkLength(ChunkRef wanted, byte[] chunk) {
        if (chunk.length > 0 && chunk.length != wanted.length()) {
            throw new DamagedException("Chunk %s has %d bytes, and its file says %d."
                    .formatted(wanted.id(), chunk.length, wanted.length()));
        }
        return UnsafeByteOperations.unsafeWrap(chunk);
    }
}
