package dev.coffer.index;

import com.google.protobuf.ByteString;
import dev.coffer.chunk.Anchor;
import dev.coffer.chunk.ChunkId;
import dev.coffer.concurrent.Mutex;
import dev.coffer.crypto.Header;
import dev.coffer.encoding.Fields;
import dev.coffer.encoding.RandomId;
import dev.coffer.pack.Block;
import dev.coffer.pack.PackTable;
import dev.coffer.store.ObjectName;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Finds chunks in packs. It holds what the packs' tables say, whole packs at a time. Safe for many threads. */
public final class ChunkIndex {
    /** What it takes to check that a pack is there, and to open its blocks. */
    public record IndexedPack(int size, Header header) {}

    private final Database database;
    private final Mutex writing = new Mutex();

    public ChunkIndex(Database database) {
        this.database = database;
    }

    public Optional<IndexedPack> pack(RandomId id) {
        return database.get(Table.PACKS.key(id.bytes()))
                .map(row -> new IndexedPack(
                        row.getInt(Header.BYTES),
                        Header.parse(
                                ObjectName.pack(id), ByteString.copyFrom(row).toByteArray())));
    }

    public void forEachPack(Consumer<RandomId> visitor) {
        database.scan(Table.PACKS.key(), (key, value) -> {
            visitor.accept(RandomId.read(key));
            return true;
        });
    }

    /** A block that some chunk's copy names. */
    public Block block(BlockAddress address) {
        return Block.decode(Fields.parse(
                database.get(Table.BLOCKS.key(address.bytes())).orElseThrow().array()));
    }

    /** Has no copies if no pack holds the chunk. */
    public IndexedChunk chunk(ChunkId id) {
        return database.get(Table.CHUNKS.key(id.bytes()))
                .map(IndexedChunk::read)
                .orElse(IndexedChunk.UNKNOWN);
    }

    /** The newest plain chunk that has this anchor. */
    public Optional<ChunkId> anchored(Anchor anchor) {
        return database.get(Table.ANCHORS.key(anchor.bytes())).map(row -> ChunkId.read(row.position(Long.BYTES)));
    }

    /** Adds a pack that is durable in the store. Packs may come in any order, and twice. */
    public void add(PackTable pack) {
        writing.run(() -> {
            if (pack(pack.id()).isEmpty()) {
                database.write(rows(pack));
            }
        });
    }

    private Database.Batch rows(PackTable pack) {
        Database.Batch batch = new Database.Batch();
        Map<ChunkId, IndexedChunk> changed = new HashMap<>();
        for (Block block : pack.blocks()) {
            BlockAddress address = new BlockAddress(pack.id(), block.position());
            IndexedChunk.Copy copy = new IndexedChunk.Copy(address, block.isDelta(), block.cost());
            batch.put(Table.BLOCKS.key(address.bytes()), block.encode());
            for (Block.Member member : block.chunks()) {
                changed.put(
                        member.id(),
                        changed.computeIfAbsent(member.id(), this::chunk).withCopy(member.length(), copy));
                member.anchors().forEach(anchor -> addAnchor(batch, anchor, member.id(), pack.sequence()));
            }
            for (ChunkId base : block.bases()) {
                changed.put(base, changed.computeIfAbsent(base, this::chunk).withDelta(copy.cost()));
            }
        }
        changed.forEach((id, chunk) -> batch.put(Table.CHUNKS.key(id.bytes()), chunk.bytes()));
        ByteBuffer row = ByteBuffer.allocate(Header.BYTES + Integer.BYTES)
                .put(pack.header().bytes())
                .putInt(pack.size());
        return batch.put(Table.PACKS.key(pack.id().bytes()), row.array());
    }

    private void addAnchor(Database.Batch batch, Anchor anchor, ChunkId chunk, long sequence) {
        byte[] key = Table.ANCHORS.key(anchor.bytes());
        if (database.get(key).map(ByteBuffer::getLong).orElse(0L) <= sequence) {
            batch.put(
                    key,
                    ByteBuffer.allocate(Long.BYTES + ChunkId.BYTES)
                            .putLong(sequence)
                            .put(chunk.bytes())
                            .array());
        }
    }
}
