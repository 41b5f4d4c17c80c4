package dev.coffer.client.api;

import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkKind;
import dev.coffer.chunk.ChunkRef;
import dev.coffer.chunk.ContentSource;
import dev.coffer.chunk.ReadAhead;
import dev.coffer.error.DamagedException;
import dev.coffer.error.IncompleteInputException;
import dev.coffer.tree.Tree;
import dev.coffer.wire.Parcel;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** One snapshot on the server, pinned by its id. A request that breaks off costs only its own batch. */
public final class RemoteSnapshot implements ContentSource {
    public static final int PAGE_CACHE_BYTES = 8 << 20;

    private static final int BATCH_BYTES = 3 << 20;
    private static final int BATCHES_AHEAD = 3;

    private final Server server;
    private final JsonNode snapshot;
    private final ChunkId root;
    private final RecentChunks pages;
    private final Semaphore room = new Semaphore(BATCHES_AHEAD);
    private final LongAdder fetchedBytes = new LongAdder();

    /** The request is for the snapshot's {@code tree}. */
    public RemoteSnapshot(Server server, Request request) {
        this(server, request, new RecentChunks(PAGE_CACHE_BYTES));
    }

    /** For snapshots that share one cache of pages. */
    public RemoteSnapshot(Server server, Request request, RecentChunks pages) {
        JsonNode tree = request.send();
        this.server = server;
        this.snapshot = tree.path("snapshot");
        this.root = ChunkId.of(tree.path("root").asString());
        this.pages = pages;
    }

    public JsonNode json() {
        return snapshot;
    }

    public String id() {
        return snapshot.path("id").asString();
    }

    public Tree tree() {
        return new Tree(this, root);
    }

    public long fetchedBytes() {
        return fetchedBytes.sum();
    }

    @Override
    public byte[] read(ChunkKind kind, ChunkId id) {
        if (kind == ChunkKind.DATA) {
            return readData(List.of(id)).getFirst();
        }
        return pages.find(id).orElseGet(() -> {
            List<Parcel> sent = fetch(ChunkKind.PAGE, List.of(id));
            sent.reversed().forEach(page -> pages.put(page.id(), page.content().toByteArray()));
            return sent.getFirst().content().toByteArray();
        });
    }

    public List<byte[]> readData(List<ChunkId> ids) {
        List<byte[]> chunks = ids.isEmpty()
                ? List.of()
                : fetch(ChunkKind.DATA, ids).stream()
                        .map(parcel -> parcel.content().toByteArray())
                        .toList();
        chunks.forEach(chunk -> fetchedBytes.add(chunk.length));
        return chunks;
    }

    @Override
    public <T> ReadAhead<T> readAhead(Iterator<T> plan, Function<T, Optional<ChunkRef>> need) {
        return new ReadAhead<>(ReadAhead.Plan.of(plan), BATCH_BYTES, need, this::readData, room);
    }

    @Override
    public <T> ReadAhead<T> salvageAhead(Iterator<T> plan, Function<T, Optional<ChunkRef>> need) {
        return new ReadAhead<>(ReadAhead.Plan.of(plan), BATCH_BYTES, need, this::readWhatIsLeft, room);
    }

    @Override
    public <T> Optional<T> unlessLost(Supplier<T> read) {
        try {
            return Optional.of(read.get());
        } catch (DamagedException e) {
            return Optional.empty();
        }
    }

    private List<byte[]> readWhatIsLeft(List<ChunkId> ids) {
        return unlessLost(() -> readData(ids))
                .orElseGet(() -> ids.stream()
                        .map(id -> unlessLost(() -> read(ChunkKind.DATA, id)).orElse(new byte[0]))
                        .toList());
    }

    private List<Parcel> fetch(ChunkKind kind, List<ChunkId> ids) {
        List<Parcel> parcels = server.post("jobs", snapshot.path("job").asString(), "snapshots", id(), "chunks")
                .query("root", root)
                .parcels(ids.stream().map(id -> Parcel.naming(kind, id)).toList())
                .sendForParcels();
        if (parcels.size() < ids.size()
                || parcels.stream().anyMatch(parcel -> parcel.content().isEmpty())) {
            throw new IncompleteInputException("The server's reply lacks chunks that were asked for.");
        }
        return parcels;
    }
}
