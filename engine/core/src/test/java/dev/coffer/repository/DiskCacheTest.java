package dev.coffer.repository;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.Workbench;
import dev.coffer.chunk.Anchor;
import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkKind;
import dev.coffer.encoding.RandomId;
import dev.coffer.index.BlockAddress;
import dev.coffer.pack.Block;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What stays in the cache, and what becomes of it when the disk or its files fail. */
class DiskCacheTest {
    private static final int BLOCK_BYTES = 4096;
    private static final int PACK_ROOM = 2 * BLOCK_BYTES;
    private static final Block BLOCK = new Block(
            100,
            BLOCK_BYTES,
            false,
            List.of(new Block.Member(ChunkId.read(ByteBuffer.allocate(ChunkId.BYTES)), 1, List.of(new Anchor(1)))),
            List.of());

    @TempDir
    Path folder;

    private final Map<RandomId, ChunkKind> indexed = new HashMap<>();
    private Instant now = Workbench.CLOCK.instant();
    private long freeBytes = Long.MAX_VALUE;
    private DiskCache cache;

    @BeforeEach
    void open() {
        start(4);
    }

    @Test
    void aDumpLargerThanTheCacheKeepsItsFirstPartAndPushesNoPageOut() {
        use(ChunkKind.PAGE, 0);
        for (int night = 1; night <= 10; night++) {
            now = now.plus(Duration.ofDays(1));
            IntStream.rangeClosed(1, 8).forEach(pack -> use(ChunkKind.DATA, pack));
            start(4);
        }

        assertThat(held()).containsExactly(0, 1, 2, 3);
        assertThat(cache.use().bytes()).isEqualTo(4 * PACK_ROOM);
    }

    @Test
    void basesGiveWayToPagesAtOnceAndToBasesWhenIdle() {
        IntStream.range(0, 4).forEach(pack -> use(ChunkKind.DATA, pack));
        use(ChunkKind.PAGE, 4);
        assertThat(held()).containsExactly(1, 2, 3, 4);

        now = now.plus(CacheLedger.IDLE).plusSeconds(1);
        use(ChunkKind.DATA, 1);
        IntStream.range(5, 9).forEach(pack -> use(ChunkKind.DATA, pack));

        assertThat(held()).containsExactly(1, 4, 5, 6);
    }

    @Test
    void aStartDropsWhatNoLongerFitsOrBelongs() throws IOException {
        use(ChunkKind.PAGE, 0);
        for (int pack = 1; pack < 4; pack++) {
            now = now.plusSeconds(10);
            use(ChunkKind.DATA, pack);
        }
        indexed.remove(id(3));
        Files.writeString(folder.resolve("stray"), "x");

        start(2);
        assertThat(held()).containsExactly(0, 2);
        start(0);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aPackThatHasGoneIsNotBroughtBackByALateRead() {
        use(ChunkKind.DATA, 1);
        indexed.clear();
        cache.remove(id(1));

        cache.offer(ChunkKind.DATA, id(1), BLOCK, () -> ByteBuffer.allocate(BLOCK_BYTES));

        assertThat(folder).isEmptyDirectory();
        assertThat(cache.use().bytes()).isZero();
    }

    @Test
    void itLeavesRoomOnTheDiskAndGivesRoomBack() {
        use(ChunkKind.DATA, 1);
        freeBytes = DiskCache.SPARED_BYTES;
        use(ChunkKind.DATA, 2);
        cache.spareTheDisk();
        assertThat(held()).containsExactly(1);

        freeBytes = 0;
        cache.spareTheDisk();
        assertThat(held()).isEmpty();
    }

    @Test
    void aWriteThatFailsIsOnlyAMiss() throws IOException {
        Files.writeString(folder.resolve(id(1).toString()), "in the way");

        use(ChunkKind.DATA, 1);
        use(ChunkKind.DATA, 2);

        assertThat(held()).containsExactly(2);
    }

    private void start(int packs) {
        cache = new DiskCache(
                folder,
                (long) packs * PACK_ROOM,
                pack -> Optional.ofNullable(indexed.get(pack)),
                () -> now,
                () -> freeBytes);
    }

    private void use(ChunkKind kind, int pack) {
        indexed.put(id(pack), kind);
        if (cache.read(kind, address(pack), BLOCK, bytes -> bytes).isEmpty()) {
            cache.offer(kind, id(pack), BLOCK, () -> ByteBuffer.allocate(BLOCK_BYTES));
        }
    }

    private List<Integer> held() {
        return IntStream.range(0, 10)
                .filter(pack -> cache.has(address(pack)))
                .boxed()
                .toList();
    }

    private static BlockAddress address(int pack) {
        return new BlockAddress(id(pack), BLOCK.position());
    }

    private static RandomId id(int pack) {
        return new RandomId(1, pack);
    }
}
