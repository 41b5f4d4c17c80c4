package dev.coffer.client.mount;

import com.google.protobuf.ByteString;
import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkKind;
import dev.coffer.chunk.ChunkRef;
import dev.coffer.client.api.RecentChunks;
import dev.coffer.client.api.RemoteSnapshot;
import dev.coffer.tree.Body;
import dev.coffer.tree.Entry;
import dev.coffer.tree.Piece;
import dev.coffer.tree.PieceCursor;
import dev.coffer.tree.Span;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads ranges of files. A miss also fetches what is likely to be read next. Safe for many threads. */
final class Contents {
    private static final int CACHE_BYTES = 32 << 20;
    private static final int BYTES_AHEAD = 2 << 20;
    private static final int CHUNKS_AHEAD = 256;

    private final RecentChunks chunks = new RecentChunks(CACHE_BYTES);

    /** Gives fewer bytes where the file ends. {@code following} has the entries after the file in its folder. */
    ByteString read(RemoteSnapshot snapshot, Span file, long offset, long wanted, Supplier<Iterator<Entry>> following) {
        ByteString.Output out = ByteString.newOutput();
        long position = Math.min(offset, file.length());
        for (PieceCursor pieces = new PieceCursor(snapshot, file, position, Math.min(wanted, file.length() - position));
                pieces.hasNext(); ) {
            Piece piece = pieces.next();
            long from = position;
            ChunkRef chunk = piece.chunk();
            byte[] bytes = chunk == null
                    ? new byte[(int) piece.length()]
                    : chunks.find(chunk.id())
                            .orElseGet(() -> fetch(snapshot, chunk, likelyFrom(snapshot, file, from, following)));
            out.write(bytes, piece.offset(), (int) piece.length());
            position += piece.length();
        }
        return out.toByteString();
    }

    /** Damage to what is only likely to be read must not fail this read. */
    private byte[] fetch(RemoteSnapshot snapshot, ChunkRef needed, Supplier<List<ChunkId>> likely) {
        return snapshot.unlessLost(() -> {
                    List<ChunkId> ids = Stream.concat(Stream.of(needed.id()), likely.get().stream())
                            .distinct()
                            .toList();
                    List<byte[]> fetched = snapshot.readData(ids);
                    IntStream.range(0, ids.size()).forEach(i -> chunks.put(ids.get(i), fetched.get(i)));
                    return fetched.getFirst();
                })
                .orElseGet(() -> snapshot.read(ChunkKind.DATA, needed.id()));
    }

    /** The rest of the file, and then the small files after it. */
    private Supplier<List<ChunkId>> likelyFrom(
            RemoteSnapshot snapshot, Span file, long position, Supplier<Iterator<Entry>> following) {
        return () -> {
            List<ChunkRef> likely = new ArrayList<>();
            long bytes = Math.min(BYTES_AHEAD, file.length() - position);
            new PieceCursor(snapshot, file, position, bytes)
                    .forEachRemaining(
                            piece -> Optional.ofNullable(piece.chunk()).ifPresent(likely::add));
            Iterator<Entry> entries = following.get();
            for (int seen = 0; bytes < BYTES_AHEAD && seen < CHUNKS_AHEAD && entries.hasNext(); seen++) {
                if (entries.next().body() instanceof Body.RegularFile(Span.Data data)) {
                    likely.add(new ChunkRef(data.id(), (int) data.length()));
                    bytes += data.length();
                }
            }
            return likely.stream()
                    .map(ChunkRef::id)
                    .filter(id -> chunks.find(id).isEmpty())
                    .toList();
        };
    }
}
