package dev.coffer.erase;

import com.google.protobuf.ByteString;
import dev.coffer.backup.StagedContent;
import dev.coffer.chunk.ChunkId;
import dev.coffer.encoding.RandomId;
import dev.coffer.repository.ChunkReader;
import dev.coffer.scratch.Scratch;
import dev.coffer.scratch.SpillMap;
import dev.coffer.tree.Body;
import dev.coffer.tree.Span;
import dev.coffer.tree.Tree;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The ids of the chunks that are to go, and of the snapshots that they were found in. Nothing else tells of them once
 * the snapshots are rewritten. Stored, each id follows a byte with its length. For one thread.
 */
final class Ledger implements AutoCloseable {
    private final ChunkReader reader;
    private final SpillMap ids;
    private final SpillMap judgedFiles;
    private boolean empty = true;

    Ledger(ChunkReader reader, Scratch scratch) {
        this.reader = reader;
        this.ids = scratch.newMap();
        this.judgedFiles = scratch.newMap();
    }

    void load(StagedContent content) {
        try (InputStream stored = new BufferedInputStream(content.open(reader))) {
            for (int length = stored.read(); length > 0; length = stored.read()) {
                add(stored.readNBytes(length), row -> {});
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** {@code news} gets the stored form of each id that was not here yet. */
    void addAllOf(Body body, Consumer<byte[]> news) {
        Consumer<ChunkId> visitor = chunk -> add(chunk.bytes(), news);
        if (body instanceof Body.RegularFile file) {
            forEachChunk(file.content(), page -> !has(page), visitor);
        } else if (body instanceof Body.Directory directory && directory.page() != null) {
            Tree.forEachChunk(reader, directory.page(), page -> !has(page), visitor);
        }
    }

    void addSnapshot(RandomId id, Consumer<byte[]> news) {
        add(id.bytes(), news);
    }

    boolean has(ChunkId chunk) {
        return ids.get(ByteString.copyFrom(chunk.bytes())).isPresent();
    }

    boolean hasSnapshot(RandomId id) {
        return ids.get(ByteString.copyFrom(id.bytes())).isPresent();
    }

    boolean isEmpty() {
        return empty;
    }

    /** Its answers are remembered, so ask only when all has been added. */
    boolean hasSomeOf(Span content) {
        if (!(content instanceof Span.Paged paged)) {
            return content instanceof Span.Data data && has(data.id());
        }
        ByteString key = ByteString.copyFrom(paged.page().bytes());
        return judgedFiles.get(key).map(answer -> !answer.isEmpty()).orElseGet(() -> {
            AtomicBoolean found = new AtomicBoolean();
            forEachChunk(content, page -> !found.get(), chunk -> found.compareAndSet(false, has(chunk)));
            judgedFiles.put(key, found.get() ? key : ByteString.EMPTY);
            return found.get();
        });
    }

    @Override
    public void close() {
        try (ids) {
            judgedFiles.close();
        }
    }

    private void forEachChunk(Span content, Predicate<ChunkId> enter, Consumer<ChunkId> visitor) {
        switch (content) {
            case Span.Data data -> visitor.accept(data.id());
            case Span.Paged paged -> Tree.forEachChunk(reader, paged.page(), enter, visitor);
            case Span.Zeros zeros -> {}
        }
    }

    private void add(byte[] id, Consumer<byte[]> news) {
        ByteString key = ByteString.copyFrom(id);
        if (ids.get(key).isEmpty()) {
            ids.put(key, ByteString.EMPTY);
            empty = false;
            news.accept(ByteBuffer.allocate(1 + id.length)
                    .put((byte) id.length)
                    .put(id)
                    .array());
        }
    }
}
