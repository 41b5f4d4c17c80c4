package dev.coffer.archive;

import static dev.coffer.archive.Tars.file;
import static dev.coffer.archive.Tars.link;
import static dev.coffer.archive.Tars.member;
import static dev.coffer.archive.Tars.padded;
import static dev.coffer.archive.Tars.pax;
import static dev.coffer.archive.Tars.tar;
import static dev.coffer.compression.Packing.join;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.coffer.Samples;
import dev.coffer.backup.StreamIntake;
import dev.coffer.backup.TarIntake;
import dev.coffer.backup.TreeAssembler;
import dev.coffer.chunk.ChunkId;
import dev.coffer.compression.Compression;
import dev.coffer.compression.Packing;
import dev.coffer.dump.Expect;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.IncompleteInputException;
import dev.coffer.error.InvalidInputException;
import dev.coffer.error.LimitException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TarIntakeTest extends WithArchives {
    @Test
    void tidiesPathsAndLetsTheLastEntryWin() throws IOException {
        ChunkId root = takeIn(tar(
                file("z", "old"),
                file("b//c", ""),
                file("b.txt", ""),
                file("/abs", ""),
                file("./a", ""),
                file("./z", "new")));

        assertThat(paths(root)).containsExactly("a", "abs", "b", "b/c", "b.txt", "z");
        assertThat(content(root, "z")).isEqualTo("new");
        assertThat(received).isEqualTo(new TarIntake.Received(null, 6, List.of()));
    }

    @Test
    void refusesEntriesThatLeadOutByName() {
        Map.of(
                        "../d", tar(file("../d", "")),
                        "link/passwd", tar(file("link/passwd", ""), link('2', "link", "/etc")),
                        "climber", tar(link('1', "climber", "../x")),
                        "early", tar(link('1', "early", "late"), file("late", "")),
                        "twin", tar(file("folder/", ""), link('1', "twin", "folder")))
                .forEach((name, tar) -> assertThatThrownBy(() -> takeIn(tar))
                        .isInstanceOf(InvalidInputException.class)
                        .hasMessageContaining(name));
    }

    @Test
    void aHardLinkNamesTheLatestEarlierVersion() throws IOException {
        ChunkId root = takeIn(tar(
                file("a", "zero"),
                file("a", "one"),
                link('1', "b", "./a"),
                file("a", "two"),
                link('1', "a", "a"),
                link('1', "c", "b"),
                link('1', "d", "a"),
                file("e", "two")));

        assertThat(List.of(content(root, "a"), content(root, "b"), content(root, "c"), content(root, "d")))
                .containsExactly("two", "one", "one", "two");
        assertThat(group(root, "a"))
                .isEqualTo(group(root, "d"))
                .isNotEqualTo(group(root, "b"))
                .isNotEmpty();
        assertThat(group(root, "b")).isEqualTo(group(root, "c")).isNotEmpty();
        assertThat(group(root, "e")).isEmpty();
    }

    @Test
    void manyUnsortedFilesGiveTheSameTreeAndLieInItsOrder() throws IOException {
        List<byte[]> files = IntStream.range(0, 3000)
                .mapToObj(i -> file("f%04d".formatted(i), new String(Samples.noise(i, 4000), ISO_8859_1)))
                .collect(Collectors.toCollection(ArrayList::new));
        byte[] link = link('1', "link", "f0007");
        byte[] sorted = tar(join(files.toArray(byte[][]::new)), link);
        Collections.shuffle(files, new Random(1));
        bench.memoryBytes = 16 * MIB;

        ChunkId root = takeIn(tar(join(files.toArray(byte[][]::new)), link));
        AtomicInteger reads = bench.store.count("read");
        pack(root, "tar");

        assertThat(reads.get()).isBetween(1, 30);
        assertThat(takeIn(sorted)).isEqualTo(root);
        assertThat(content(root, "link")).isEqualTo(content(root, "f0007"));
    }

    @Test
    void duplicatesCanBeRefused() throws IOException {
        byte[] linked = tar(file("a", "x"), link('1', "b", "a"));

        assertThat(paths(takeInRefusingDuplicates(linked))).containsExactly("a", "b");
        assertThatThrownBy(() -> takeInRefusingDuplicates(join(linked, linked)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("\"a\" comes twice");
    }

    @Test
    void refusesEveryCutButTheOneBetweenJoinedTars() throws IOException {
        byte[] first = tar(pax('x', "path=a"), file("-", "x".repeat(700)));
        byte[] both = join(first, tar(file("b", "y")));

        assertThat(paths(takeIn(both))).containsExactly("a", "b");
        for (int length = 0; length < both.length; length += 128) {
            if (length != first.length) {
                assertIncomplete(Arrays.copyOf(both, length));
            }
        }
    }

    @Test
    void refusesDamage() {
        byte[] flipped = tar(file("a", ""), file("b", ""));
        flipped[512] ^= 1;
        byte[] badCrc = Packing.pack(Compression.GZIP, tar(file("a", "")));
        badCrc[badCrc.length - 5] ^= 1;

        assertIncomplete(flipped);
        assertIncomplete(badCrc);
        assertIncomplete(padded("not a tar"));
        assertIncomplete(tar(file("a", ""), new byte[512], file("b", "")));
        assertIncomplete(join(tar(file("a", "")), padded("other data")));
        assertIncomplete(tar(pax('x', "path=a")));
        assertIncomplete(tar(member('x', "pax", "99 path=a\n", Map.of()), file("a", "")));
        for (String record :
                List.of("size=-1", "mtime=soon", "GNU.sparse.map=0,2", "GNU.sparse.map=9,1,0,0", "SCHILY.xattr.=")) {
            assertIncomplete(tar(pax('x', record), file("a", "x")));
        }
    }

    @Test
    void tellsStaleBytesInTheLastRecordFromAJoinedTar() throws IOException {
        byte[] first = tar(file("a", "x".repeat(1024)), file("b", "y".repeat(8704)));
        byte[] stale = Arrays.copyOfRange(first, first.length - 10_240, 10_240);

        assertThat(paths(takeIn(join(first, padded("\0scraps"))))).containsExactly("a", "b");
        assertThat(paths(takeIn(join(first, stale)))).containsExactly("a", "b");
        assertThat(paths(takeIn(Arrays.copyOf(join(first, tar(file("c", ""))), 20_480))))
                .containsExactly("a", "b", "c");
    }

    @ParameterizedTest
    @EnumSource
    void undoesCompressionInSeveralMembers(Compression compression) throws IOException {
        byte[] packed = join(Packing.pack(compression, file("a", "x")), Packing.pack(compression, tar(file("b", "y"))));

        assertThat(paths(takeIn(packed))).containsExactly("a", "b");
        assertThat(received.undone()).isEqualTo(compression);
    }

    @ParameterizedTest
    @ValueSource(strings = {"BZh91AY&SY", "\037\213\010", "\3757zXZ", "(\265/\375"})
    void aFirstNameMayLookLikeCompression(String name) throws IOException {
        byte[] tar = tar(file(name, "x"));

        assertThat(content(takeIn(tar), Spelling.of(ByteString.copyFrom(name, ISO_8859_1))))
                .isEqualTo("x");
        StreamIntake.Received stored = new StreamIntake(Expect.TAR, true, false)
                .copy(new ByteArrayInputStream(tar), OutputStream.nullOutputStream());
        assertThat(stored.size()).isEqualTo(tar.length);
    }

    @Test
    void everyLengthHasALimitThatNeedsNoMoreInput() {
        byte[] file = file("a", "");
        List<byte[]> starts = List.of(
                member('x', "pax", "", Map.of(124, "77777777777")),
                member('L', "long", "", Map.of(124, "77777777777")),
                pax('g', "comment=" + "c".repeat(70_000)),
                join(pax('x', "comment=" + "c".repeat(600_000)), pax('x', "comment=" + "c".repeat(600_000))),
                join(pax('x', "path=" + "n".repeat(1025)), file),
                join(pax('x', "path=" + "d/".repeat(256) + "n"), file),
                join(pax('x', "linkpath=" + "t".repeat(20_000)), link('2', "a", "")),
                join(pax('x', "uname=" + "u".repeat(257)), file),
                join(pax('x', "SCHILY.xattr." + "n".repeat(256) + "="), file),
                join(pax('x', "SCHILY.xattr.user.a=" + "v".repeat(100_000)), file),
                join(pax('x', "GNU.sparse.major=1"), file("a", "99999999999\n")));

        assertThat(starts)
                .allSatisfy(start -> assertThatThrownBy(() -> takeIn(start)).isInstanceOf(LimitException.class));
    }

    private ChunkId takeInRefusingDuplicates(byte[] tar) throws IOException {
        return assemble(TreeAssembler.Duplicates.REFUSE, tree -> TarIntake.read(new ByteArrayInputStream(tar), tree));
    }

    private void assertIncomplete(byte[] tar) {
        assertThatThrownBy(() -> takeIn(tar), "%d bytes", tar.length).isInstanceOf(IncompleteInputException.class);
    }

    private ByteString group(ChunkId root, String path) {
        return entry(root, path).metadata().hardLinkGroup();
    }
}
