package dev.coffer.bench;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkKind;
import dev.coffer.crypto.Header;
import dev.coffer.encoding.RandomId;
import dev.coffer.index.ChunkIndex;
import dev.coffer.index.Database;
import dev.coffer.index.IndexedChunk;
import dev.coffer.pack.Block;
import dev.coffer.pack.PackTable;
import dev.coffer.pack.PackWriter;
import dev.coffer.store.ObjectKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Look-ups in an index of a million chunks. */
public class IndexBenchmark extends Primitive {
    private static final int PACKS = 2000;
    private static final int BLOCKS_IN_A_PACK = 32;
    private static final int CHUNKS_IN_A_BLOCK = 16;
    private static final int CHUNKS = PACKS * BLOCKS_IN_A_PACK * CHUNKS_IN_A_BLOCK;

    private final SplittableRandom random = new SplittableRandom(1);
    private @Nullable Database database;
    private @Nullable ChunkIndex index;

    /** The first benchmark fills it for the others. */
    @Setup
    public void open() {
        database = new Database(Path.of(samples, "index"));
        index = new ChunkIndex(database);
        if (index.chunk(id(CHUNKS - 1)).isUnknown()) {
            for (int pack = 0; pack < PACKS; pack++) {
                index.add(pack(pack));
            }
        }
    }

    @TearDown
    public void close() {
        requireNonNull(database).close();
    }

    @Benchmark
    public IndexedChunk findChunk() {
        return requireNonNull(index).chunk(id(random.nextInt(CHUNKS)));
    }

    @Benchmark
    public IndexedChunk findNoChunk() {
        return requireNonNull(index).chunk(id(-1 - random.nextInt(CHUNKS)));
    }

    private PackTable pack(int number) {
        List<Block> blocks = new ArrayList<>();
        for (int block = 0; block < BLOCKS_IN_A_PACK; block++) {
            int first = (number * BLOCKS_IN_A_PACK + block) * CHUNKS_IN_A_BLOCK;
            List<Block.Member> members = IntStream.range(first, first + CHUNKS_IN_A_BLOCK)
                    .mapToObj(chunk -> new Block.Member(id(chunk), Block.MAX_BYTES / CHUNKS_IN_A_BLOCK, List.of()))
                    .toList();
            blocks.add(new Block(Header.BYTES + block * Block.MAX_BYTES, Block.MAX_BYTES, false, members, List.of()));
        }
        Header header = new Header(ObjectKind.PACK, 0, ByteString.copyFrom(new byte[ChunkId.BYTES]));
        return new PackTable(RandomId.draw(random), header, PackWriter.MAX_BYTES, 0, ChunkKind.DATA, blocks);
    }

    private static ChunkId id(int number) {
        return new ChunkId(new SplittableRandom(number).nextLong(), number, 0, 0);
    }
}
