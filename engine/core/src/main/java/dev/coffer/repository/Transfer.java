package dev.coffer.repository;

import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkKind;
import dev.coffer.crypto.ObjectCipher;
import dev.coffer.error.DamagedException;
import dev.coffer.index.BlockAddress;
import dev.coffer.index.IndexedChunk;
import dev.coffer.pack.Block;
import dev.coffer.pack.EncodedBlock;
import dev.coffer.progress.Progress;
import dev.coffer.scratch.Groups;
import dev.coffer.scratch.Scratch;
import dev.coffer.scratch.Sorter;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Brings chunks from another repository with the same keys into a writer. Blocks go as they are where they can, so deltas
 * stay deltas, and nothing is read from the writer's store. For one thread.
 */
public final class Transfer implements AutoCloseable {
    private static final byte[] NO_VALUE = new byte[0];

    private final Packs source;
    private final ChunkWriter writer;
    private final int blockBytes;
    private final ChunkReader reader;
    private final ColdPacks cold;
    private final BaseCheck baseCheck;
    private final Hold hold;
    private final SecondLook look;
    /** A row's key is the address of a block in the source, and a chunk that is wanted from it. */
    private final Sorter deltas;

    private final Sorter plain;

    Transfer(Packs source, ChunkWriter writer, int blockBytes, Scratch scratch) {
        this.source = source;
        this.writer = writer;
        this.blockBytes = blockBytes;
        this.reader = new ChunkReader(source);
        this.cold = new ColdPacks(source);
        this.baseCheck = new BaseCheck(source.index);
        this.hold = source.pins.newHold();
        this.look = new SecondLook(source);
        this.deltas = scratch.newSorter();
        this.plain = scratch.newSorter();
    }

    /** False if the source has no copy of the chunk that is thought to be sound. */
    public boolean want(ChunkId chunk) {
        return look.unlessTrue(() -> want(chunk, copy -> !baseCheck.lacksBases(copy)));
    }

    /**
     * Hands all that is wanted to the writer, and finishes that.
     *
     * @return the bytes that the writer has added to its store
     * @throws DamagedException if the source cannot be read
     */
    public long finish(Progress progress) {
        forEachBlock(deltas, progress, (address, block, wanted) -> {
            if (fits(block)) {
                block.bases().stream().filter(base -> !writer.hasPlain(base)).forEach(this::wantBase);
                copyWhole(address, block);
            } else {
                copyChunks(address, block, wanted);
            }
        });
        forEachBlock(plain, progress, (address, block, wanted) -> {
            if (fits(block) && wanted.size() == block.chunks().size()) {
                copyWhole(address, block);
            } else {
                copyChunks(address, block, wanted);
            }
        });
        return writer.finish();
    }

    @Override
    public void close() {
        try (reader;
                hold;
                deltas) {
            plain.close();
        }
    }

    private boolean want(ChunkId chunk, Predicate<IndexedChunk.Copy> allowed) {
        Optional<IndexedChunk.Copy> best = source.index.chunk(chunk).copies().stream()
                .filter(copy -> allowed.test(copy) && !source.damaged.contains(copy.block()))
                .min(Comparator.comparing((IndexedChunk.Copy copy) -> cold.warmth(copy.block()))
                        .thenComparing(
                                copy -> source.pins.isCondemned(copy.block().pack()))
                        .thenComparing(IndexedChunk.Copy::delta));
        best.ifPresent(copy -> {
            // A pack that is condemned cannot be held. If it goes too soon, the next try finds the chunk's new place.
            var unused = hold.add(copy.block().pack());
            byte[] key = ByteBuffer.allocate(BlockAddress.BYTES + ChunkId.BYTES)
                    .put(copy.block().bytes())
                    .put(chunk.bytes())
                    .array();
            (copy.delta() ? deltas : plain).add(key, NO_VALUE);
        });
        return best.isPresent();
    }

    private void wantBase(ChunkId base) {
        if (!want(base, copy -> !copy.delta())) {
            throw new DamagedException("No readable pack holds chunk " + base + ", which a delta needs.");
        }
    }

    private boolean fits(Block block) {
        return block.sealedLength() <= blockBytes + ObjectCipher.TAG_BYTES;
    }

    private void copyWhole(BlockAddress address, Block block) {
        writer.addBlock(
                kindAt(address),
                () -> new EncodedBlock(
                        source.payload(address, block), block.compressed(), block.chunks(), block.bases()));
    }

    private void copyChunks(BlockAddress address, Block block, Set<ChunkId> wanted) {
        ChunkKind kind = kindAt(address);
        for (Block.Member member : block.chunks()) {
            if (wanted.contains(member.id())) {
                writer.addPlain(kind, new PendingChunk(member.id(), reader.read(kind, member.id()), member.anchors()));
            }
        }
        reader.release(address);
    }

    private ChunkKind kindAt(BlockAddress address) {
        return source.index
                .pack(address.pack())
                .orElseThrow(() -> Packs.removed(address.pack()))
                .kind();
    }

    private interface BlockVisitor {
        void visit(BlockAddress address, Block block, Set<ChunkId> wanted);
    }

    private void forEachBlock(Sorter rows, Progress progress, BlockVisitor visitor) {
        for (Groups blocks = new Groups(rows, BlockAddress.BYTES); blocks.hasNext(); ) {
            progress.throwIfCancelled();
            Set<ChunkId> wanted = new HashSet<>();
            Sorter.Row first = blocks.next(
                    row -> wanted.add(ChunkId.read(ByteBuffer.wrap(row.key).position(BlockAddress.BYTES))));
            BlockAddress address = BlockAddress.read(ByteBuffer.wrap(first.key));
            visitor.visit(
                    address, source.index.block(address).orElseThrow(() -> Packs.removed(address.pack())), wanted);
        }
    }
}
