package dev.coffer.index;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.coffer.chunk.Anchor;
import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkKind;
import dev.coffer.crypto.Header;
import dev.coffer.encoding.RandomId;
import dev.coffer.pack.Block;
import dev.coffer.pack.PackTable;
import dev.coffer.store.ObjectKind;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChunkIndexTest {
    private static final Anchor ANCHOR = new Anchor(7);

    @ParameterizedTest
    @ValueSource(strings = {"123", "132", "213", "231", "312", "321"})
    void anAnchorNamesTheChunkOfItsNewestPackInWhateverOrderThePacksCome(String sequences, @TempDir Path folder) {
        try (Database database = new Database(folder)) {
            ChunkIndex index = new ChunkIndex(database);
            sequences.chars().map(digit -> digit - '0').forEach(sequence -> index.add(pack(sequence, sequence < 3)));

            assertThat(index.anchored(ANCHOR)).contains(new ChunkId(2, 0, 0, 0));
        }
    }

    private static PackTable pack(int sequence, boolean anchored) {
        Block.Member chunk =
                new Block.Member(new ChunkId(sequence, 0, 0, 0), 1, anchored ? List.of(ANCHOR) : List.of());
        return new PackTable(
                new RandomId(sequence, 0),
                new Header(ObjectKind.PACK, 0, ByteString.copyFrom(new byte[32])),
                100,
                sequence,
                ChunkKind.DATA,
                List.of(new Block(Header.BYTES, 17, false, List.of(chunk), List.of())));
    }
}
