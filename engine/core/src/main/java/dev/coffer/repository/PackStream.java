package dev.coffer.repository;

import dev.coffer.chunk.ChunkKind;
import dev.coffer.concurrent.TaskGroup;
import dev.coffer.encoding.RandomId;
import dev.coffer.pack.EncodedBlock;
import dev.coffer.pack.PackTable;
import dev.coffer.pack.PackWriter;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The way of one backup's blocks of one kind into the store. They are encoded side by side, go into packs in the order
 * in which they came, and each pack is uploaded while the next one fills. One thread at a time calls it.
 */
final class PackStream implements AutoCloseable {
    private final Packs packs;
    final ChunkKind kind;
    private final boolean urgent;
    private final Consumer<RandomId> started;
    private final Consumer<PackTable> published;
    private final TaskGroup encodings;
    private final TaskGroup uploads;
    private final AtomicLong blocksAdded = new AtomicLong();
    private CompletableFuture<Void> lastBlock = CompletableFuture.completedFuture(null);
    // Each block's task waits for the one before, so they never use this together.
    private @Nullable PackWriter pack;

    PackStream(Packs packs, ChunkKind kind, boolean urgent, Consumer<RandomId> started, Consumer<PackTable> published) {
        this.urgent = urgent;
        this.started = started;
        this.packs = packs;
        this.kind = kind;
        this.published = published;
        this.encodings = new TaskGroup(packs.blocksEncoding);
        this.uploads = new TaskGroup(packs.packsUploading);
    }

    /** Waits only while the machine has enough blocks to work on. A failure shows in {@link #throwIfFailed}. */
    void add(Supplier<EncodedBlock> encoder) {
        blocksAdded.incrementAndGet();
        CompletableFuture<Void> before = lastBlock;
        lastBlock = encodings.start(() -> {
            EncodedBlock block;
            try {
                block = encoder.get();
            } finally {
                before.join();
            }
            throwIfFailed();
            append(block);
        });
    }

    /** Any thread may ask. */
    long blocksAdded() {
        return blocksAdded.get();
    }

    void throwIfFailed() {
        encodings.throwIfFailed();
        uploads.throwIfFailed();
    }

    /** Begins to upload the last pack, without waiting for that. */
    void flush() {
        encodings.finish();
        upload(false);
    }

    /** Returns when every block is durable and in the index. */
    void finish() {
        flush();
        uploads.finish();
    }

    @Override
    public void close() {
        encodings.close();
        uploads.close();
        if (pack != null) {
            pack.close();
        }
    }

    private void append(EncodedBlock block) {
        if (pack != null && !pack.hasRoomFor(block)) {
            upload(true);
        }
        if (pack == null) {
            pack = packs.start(kind);
            started.accept(pack.id());
        }
        pack.add(block);
    }

    private void upload(boolean full) {
        PackWriter finished = pack;
        pack = null;
        if (finished != null) {
            var unused = uploads.start(() -> {
                try (finished) {
                    published.accept(packs.publish(finished, full, urgent));
                }
            });
        }
    }
}
