package dev.coffer.client.backup;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.coffer.chunk.AnchorHasher;
import dev.coffer.chunk.ChunkHasher;
import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkKind;
import dev.coffer.chunk.ChunkSink;
import dev.coffer.chunk.Chunker;
import dev.coffer.concurrent.Background;
import dev.coffer.scratch.Scratch;
import dev.coffer.scratch.SpillMap;
import dev.coffer.tree.Page;
import dev.coffer.wire.Parcel;
import dev.coffer.wire.Parcels;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Takes a scan's chunks. Data goes out in batches as it comes, if the job lacks it. Pages wait for the end, when one
 * question can settle a whole unchanged folder.
 */
final class Sender implements ChunkSink, AutoCloseable {
    private static final int BATCH_BYTES = 2 << 20;

    private final Transfer transfer;
    private final LocalCache cache;
    private final Set<ChunkId> lost;
    private final long[] gear;
    private final SpillMap pages;
    private Map<ChunkId, Parcel> batch = new LinkedHashMap<>();
    private int batchBytes;
    private CompletableFuture<?> sending = CompletableFuture.completedFuture(true);
    private CompletableFuture<?> sentBefore = sending;

    /** Only {@link #has} is for more than one thread. */
    Sender(Transfer transfer, LocalCache cache, Scratch scratch, Set<ChunkId> lost) {
        this.transfer = transfer;
        this.cache = cache;
        this.lost = lost;
        this.gear = transfer.gear();
        this.pages = scratch.newMap();
    }

    @Override
    public Chunker newChunker(Chunker.Sink sink) {
        return new Chunker(gear, sink);
    }

    @Override
    public ChunkId putData(byte[] bytes, AnchorHasher.Place place) {
        ChunkId name = ChunkHasher.plainName(bytes);
        if (batch.putIfAbsent(
                        name,
                        Parcel.of(ChunkKind.DATA, UnsafeByteOperations.unsafeWrap(bytes))
                                .at(place))
                == null) {
            batchBytes += bytes.length + place.path().size();
        }
        if (batchBytes >= BATCH_BYTES || batch.size() == Parcels.MAX_COUNT) {
            sendBatch();
        }
        return name;
    }

    @Override
    public ChunkId putPage(byte[] bytes) {
        ChunkId name = ChunkHasher.plainName(bytes);
        pages.put(ByteString.copyFrom(name.bytes()), UnsafeByteOperations.unsafeWrap(bytes));
        if (Page.listsSpans(bytes)) {
            cache.putPage(name, bytes);
        }
        return name;
    }

    /** Taken on trust until the server has said otherwise. */
    @Override
    public boolean has(ChunkId id) {
        return !lost.contains(id);
    }

    void finishData() {
        sendBatch();
        Background.await(sending);
    }

    byte[] page(ChunkId name) {
        return pages.get(ByteString.copyFrom(name.bytes()))
                .map(ByteString::toByteArray)
                .orElseGet(() -> cache.read(ChunkKind.PAGE, name));
    }

    @Override
    public void close() {
        pages.close();
    }

    /** One batch is asked about and compressed while the one before it travels. They arrive in order. */
    private void sendBatch() {
        Map<ChunkId, Parcel> full = batch;
        CompletableFuture<?> before = sending;
        batch = new LinkedHashMap<>();
        batchBytes = 0;
        if (!full.isEmpty()) {
            Background.await(sentBefore);
            sentBefore = before;
            sending = Background.supply(() -> {
                Supplier<?> send = transfer.prepare(transfer.findMissing(ChunkKind.DATA, full.keySet()).stream()
                        .map(full::get)
                        .toList());
                full.clear();
                Background.await(before);
                return send.get();
            });
        }
    }
}
