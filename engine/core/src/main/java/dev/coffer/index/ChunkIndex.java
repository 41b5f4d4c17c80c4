package dev.coffer.index;

import com.google.protobuf.ByteString;
import dev.coffer.chunk.Anchor;
import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkKind;
import dev.coffer.concurrent.Mutex;
import dev.coffer.crypto.Header;
import dev.coffer.encoding.Fields;
import dev.coffer.encoding.RandomId;
import dev.coffer.pack.Block;
import dev.coffer.pack.PackTable;
import dev.coffer.store.ObjectName;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Finds chunks in packs. It holds what the packs' tables say, whole packs at a time. Safe for many threads. */
public final class ChunkIndex {
    /** What it takes to check that a pack is there, and to open its blocks. */
    public record IndexedPack(int size, Header header, ChunkKind kind) {}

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
                                ObjectName.pack(id), ByteString.copyFrom(row).toByteArray()),
                        row.get(Header.BYTES + Integer.BYTES) == ChunkKind.PAGE.code()
                                ? ChunkKind.PAGE
                                : ChunkKind.DATA));
    }

    public void forEachPack(Consumer<RandomId> visitor) {
        database.scan(Table.PACKS.key(), (key, value) -> {
            visitor.accept(RandomId.read(key));
            return true;
        });
    }

    /** Empty if its pack has been removed. */
    public Optional<Block> block(BlockAddress address) {
        return database.get(Table.BLOCKS.key(address.bytes())).map(ChunkIndex::toBlock);
    }

    /** In the order in which they lie. */
    public List<Block> blocksOf(RandomId pack) {
        List<Block> blocks = new ArrayList<>();
        database.scan(Table.BLOCKS.key(pack.bytes()), (key, row) -> blocks.add(toBlock(row)));
        return blocks;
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

    /** Undoes {@link #add}. */
    public void remove(RandomId pack) {
        writing.run(() -> {
            Database.Batch batch = new Database.Batch();
            Map<ChunkId, IndexedChunk> changed = new HashMap<>();
            for (Block block : blocksOf(pack)) {
                batch.delete(Table.BLOCKS.key(new BlockAddress(pack, block.position()).bytes()));
                for (Block.Member member : block.chunks()) {
                    IndexedChunk rest =
                            changed.computeIfAbsent(member.id(), this::chunk).withoutCopiesIn(pack);
                    changed.put(member.id(), rest);
                    member.anchors().stream()
                            .filter(anchor ->
                                    rest.copies().isEmpty() && anchored(anchor).equals(Optional.of(member.id())))
                            .forEach(anchor -> batch.delete(Table.ANCHORS.key(anchor.bytes())));
                }
                block.bases()
                        .forEach(base -> changed.put(
                                base, changed.computeIfAbsent(base, this::chunk).withDelta(-block.cost())));
            }
            changed.forEach((id, chunk) -> put(batch, id, chunk));
            database.write(batch.delete(Table.PACKS.key(pack.bytes())));
        });
    }

    private static void put(Database.Batch batch, ChunkId id, IndexedChunk chunk) {
        if (chunk.isUnknown()) {
            batch.delete(Table.CHUNKS.key(id.bytes()));
        } else {
            batch.put(Table.CHUNKS.key(id.bytes()), chunk.bytes());
        }
    }

    private static Block toBlock(ByteBuffer row) {
        return Block.decode(Fields.parse(ByteString.copyFrom(row).toByteArray()));
    }

    private Database.Batch rows(PackTable pack) {
        Database.Batch batch = new Database.Batch();
        boolean isNewest = numberAt(Table.NEWEST_PACK.key()) <= pack.sequence();
        if (isNewest) {
            batch.put(
                    Table.NEWEST_PACK.key(),
                    ByteBuffer.allocate(Long.BYTES).putLong(pack.sequence()).array());
        }
        Map<ChunkId, IndexedChunk> changed = new HashMap<>();
        for (Block block : pack.blocks()) {
            BlockAddress address = new BlockAddress(pack.id(), block.position());
            IndexedChunk.Copy copy = new IndexedChunk.Copy(address, block.isDelta(), block.cost());
            batch.put(Table.BLOCKS.key(address.bytes()), block.encode());
            for (Block.Member member : block.chunks()) {
                changed.put(
                        member.id(),
                        changed.computeIfAbsent(member.id(), this::chunk).withCopy(member.length(), copy));
                for (Anchor anchor : member.anchors()) {
                    if (isNewest || numberAt(Table.ANCHORS.key(anchor.bytes())) <= pack.sequence()) {
                        addAnchor(batch, anchor, member.id(), pack.sequence());
                    }
                }
            }
            for (ChunkId base : block.bases()) {
                changed.put(base, changed.computeIfAbsent(base, this::chunk).withDelta(copy.cost()));
            }
        }
        changed.forEach((id, chunk) -> put(batch, id, chunk));
        ByteBuffer row = ByteBuffer.allocate(Header.BYTES + Integer.BYTES + 1)
                .put(pack.header().bytes())
                .putInt(pack.size())
                .put(pack.kind().code());
        return batch.put(Table.PACKS.key(pack.id().bytes()), row.array());
    }

    private long numberAt(byte[] key) {
        return database.get(key).map(ByteBuffer::getLong).orElse(0L);
    }

    private static void addAnchor(Database.Batch batch, Anchor anchor, ChunkId chunk, long sequence) {
        ByteBuffer row = ByteBuffer.allocate(Long.BYTES + ChunkId.BYTES)
                .putLong(sequence)
                .put(chunk.bytes());
        batch.put(Table.ANCHORS.key(anchor.bytes()), row.array());
    }
}
