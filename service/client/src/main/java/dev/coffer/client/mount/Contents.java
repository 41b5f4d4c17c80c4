package dev.coffer.client.mount;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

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
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads ranges of files. A miss also fetches what follows in the order of a walk, and twice as much each time that this
 * turns out right, since programs read a file, or a whole tree, in that order. Safe for many threads.
 */
final class Contents {
    private static final int CACHE_BYTES = 24 << 20;
    private static final int MIN_BYTES_AHEAD = 256 << 10;
    private static final int MAX_BYTES_AHEAD = 4 << 20;
    private static final int MAX_STEPS_AHEAD = 4000;
    private static final int MAX_READERS_FOLLOWED = 64;

    private final RecentChunks chunks = new RecentChunks(CACHE_BYTES);

    /** For the chunk at which a fetch has stopped, how much to fetch if it is wanted. */
    private final Map<ChunkId, Integer> expected = new ConcurrentHashMap<>();

    /** Gives fewer bytes where the file ends. {@code following} has the entries that come after the file. */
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
                            // Damage to what may be read next must not fail this read.
                            .or(() -> snapshot.unlessLost(() -> fetch(
                                    snapshot,
                                    chunk,
                                    new PieceCursor(snapshot, file, from, file.length() - from),
                                    following.get())))
                            .orElseGet(() -> snapshot.read(ChunkKind.DATA, chunk.id()));
            out.write(bytes, piece.offset(), (int) piece.length());
            position += piece.length();
        }
        return out.toByteString();
    }

    private byte[] fetch(
            RemoteSnapshot snapshot, ChunkRef needed, Iterator<Piece> restOfFile, Iterator<Entry> following) {
        int room = requireNonNullElse(expected.remove(needed.id()), MIN_BYTES_AHEAD);
        Set<ChunkId> wanted = new LinkedHashSet<>(List.of(needed.id()));
        Iterator<Piece> pieces = restOfFile;
        for (int steps = 0, bytes = 0; pieces.hasNext() || following.hasNext(); steps++) {
            ChunkRef chunk = null;
            if (pieces.hasNext()) {
                chunk = pieces.next().chunk();
            } else if (following.next().body() instanceof Body.RegularFile(Span content)) {
                pieces = new PieceCursor(snapshot, content, 0, content.length());
            }
            boolean isNew = chunk != null
                    && !wanted.contains(chunk.id())
                    && chunks.find(chunk.id()).isEmpty();
            if (steps == MAX_STEPS_AHEAD || (isNew && bytes >= room)) {
                expect(chunk, Math.min(MAX_BYTES_AHEAD, 2 * room));
                break;
            }
            if (isNew) {
                wanted.add(requireNonNull(chunk).id());
                bytes += chunk.length();
            }
        }
        List<byte[]> fetched = snapshot.readData(List.copyOf(wanted));
        Iterator<byte[]> each = fetched.iterator();
        wanted.forEach(id -> chunks.put(id, each.next()));
        return fetched.getFirst();
    }

    private void expect(@Nullable ChunkRef next, int bytes) {
        if (expected.size() >= MAX_READERS_FOLLOWED) {
            expected.clear();
        }
        if (next != null) {
            expected.put(next.id(), bytes);
        }
    }
}
