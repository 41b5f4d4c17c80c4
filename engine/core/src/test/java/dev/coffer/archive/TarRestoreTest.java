package dev.coffer.archive;

import static dev.coffer.archive.Tars.file;
import static dev.coffer.archive.Tars.link;
import static dev.coffer.archive.Tars.member;
import static dev.coffer.archive.Tars.pax;
import static dev.coffer.archive.Tars.tar;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.Samples;
import dev.coffer.backup.TreeAssembler;
import dev.coffer.chunk.ChunkId;
import dev.coffer.error.CofferException;
import dev.coffer.error.StorageException;
import dev.coffer.restore.TarRestore;
import dev.coffer.tree.Body;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Metadata;
import dev.coffer.tree.Totals;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TarRestoreTest extends WithArchives {
    private static final Metadata PLAIN = Metadata.of(0644, Instant.EPOCH);

    @ParameterizedTest
    @ValueSource(strings = {"tar", "bsdtar", "LC_ALL=C.UTF-8 bsdtar"})
    void namesOfAnyBytesComeBack(String program) throws IOException {
        shell("""
                mkdir in; cd in; long=$(printf 'n%.0s' {1..200})
                for name in $'a\\xe9' $'a\\xe8' $'\\xc3\\xa9' $'e\\xcc\\x81' $'line\\nfeed' ';=[1]*\\%+#?' -rf \\"\\'; do
                    for path in "./$name" "./$name$long"; do
                        echo "$name" > "$path"; ln -s "$path" "$path.soft"; ln "$path" "$path.hard"
                        printf x | dd of="$path.sparse" bs=64K seek=1 status=none
                    done
                done
                mkdir -p ${long:60}/$long; touch $long${long:145} ${long:60}/f
                mkfifo fifo; chmod 4750 ./-rf
                """);

        pack(takeInOutputOf("tar -H pax -S -cf - -C in ."), "tar");

        assertThat(shell("mkdir out; " + program + " -xpf out.tar -C out 2>&1")).isEmpty();
        assertThat(describe("out", "%m %n %T@")).isEqualTo(describe("in", "%m %n %T@"));
    }

    @Test
    void everythingSurvivesOurOwnTar() throws IOException {
        String deep = ("d".repeat(200) + "/").repeat(25) + "f";
        ChunkId root = takeIn(tar(
                member('5', "./", "", Map.of(108, "0000007")),
                pax(
                        'x',
                        "path=" + deep,
                        "uid=3000000",
                        "gname=" + "g".repeat(40),
                        "SCHILY.xattr.security.capability=\1\0"),
                file("-", "x"),
                member('3', "tty", "", Map.of(329, "0000004", 337, "\200\0\0\0\1\0\0\0")),
                member('4', "disk", "", Map.of(329, "0000010", 337, "0000001"))));

        assertThat(takeIn(Files.readAllBytes(pack(root, "tar")))).isEqualTo(root);
        assertThat(shell("tar --numeric-owner -tvf out.tar")).contains(deep, "3000000/0", "4,16777216", "8,1");
    }

    @ParameterizedTest
    @CsvSource({
        "-1.5, 1969-12-31T23:59:58.5Z",
        "2147483648, 2038-01-19T03:14:08Z",
        "10413792000, 2300-01-01T00:00:00Z",
        "316516204800, +12000-01-01T00:00:00Z",
        "1.000000001, 1970-01-01T00:00:01.000000001Z"
    })
    void timesAreExact(String seconds, Instant time) throws IOException {
        ChunkId root = takeInOutputOf("touch f; tar -H pax --mtime=@" + seconds + " -cf - f");
        pack(root, "tar");

        assertThat(entry(root, "f").metadata().modified()).isEqualTo(time);
        String list = "tar --full-time -tvf - | grep -o '[0-9]*-[0-9]*-[0-9].*'";
        assertThat(shell("cat out.tar | " + list))
                .isEqualTo(shell("tar -H pax --mtime=@" + seconds + " -cf - f | " + list));
    }

    @ParameterizedTest
    @ValueSource(strings = {"tar", "bsdtar"})
    void xattrsAndAclsAreRestored(String program) throws IOException {
        String acl = "user::rwx,user:4242:r--,group::r--,mask::r--,other::---";
        ChunkId root = takeIn(tar(
                pax(
                        'x',
                        "SCHILY.xattr.user.bytes=\0\377\n",
                        "SCHILY.xattr.user.a%3Db=c",
                        "SCHILY.acl.access=" + acl,
                        "SCHILY.acl.default=" + acl),
                member('5', "d", "", Map.of(100, "0000740"))));
        pack(root, "tar");

        ChunkId unpacked = takeInOutputOf(
                "mkdir out; " + program + " --xattrs --acls -xpf out.tar -C out; tar --xattrs -cf - -C out d");

        assertThat(xattrs(root, "d")).hasSize(4);
        assertThat(xattrs(unpacked, "d")).containsAllEntriesOf(xattrs(root, "d"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"tar", "bsdtar"})
    void holesAtAnyOffsetAreHolesAgain(String program) throws IOException {
        ChunkId root = takeIn(tar(
                pax('x', "GNU.sparse.map=5001,2,5100,1,70001,3", "GNU.sparse.size=100001"),
                file("odd", "abcdef"),
                pax('x', "GNU.sparse.size=9999"),
                file("hole", ""),
                pax('x', "GNU.sparse.map=" + (20L << 30) + ",3"),
                file("huge", "end")));

        assertThat(Files.size(pack(root, "tar"))).isEqualTo(10_240);
        shell("mkdir out; " + program + " -xf out.tar -C out");

        assertThat(shell("cat out/odd out/hole")).isEqualTo(content(root, "odd") + content(root, "hole"));
        assertThat(shell("stat -c %s out/huge; tail -c 3 out/huge")).isEqualTo((20L << 30) + 3 + "\nend");
    }

    @Test
    void aFileOf8GiBHasItsSizeInTheHeader() throws IOException {
        try (OutputStream out = Files.newOutputStream(folder.resolve("big.tar"))) {
            new TarWriter(out).addFile(EntryPath.of("big"), PLAIN, 8L << 30).flush();
        }

        assertThat(shell("truncate -s 9G big.tar; tar -tvf big.tar; bsdtar -tvf big.tar")
                        .lines())
                .hasSize(2)
                .allMatch(line -> line.contains(" 8589934592 "));
    }

    @Test
    void theFirstSelectedHardLinkCarriesTheData() throws IOException {
        ChunkId root = takeIn(tar(file("a/f", "data"), link('1', "b/f", "a/f"), link('1', "b/g", "a/f")));
        pack(root, "tar", "b");

        assertThat(shell("tar -xf out.tar; cat b/f; stat -c %h b/g")).isEqualTo("data2\n");
    }

    @Test
    void theTopFolderComesOnlyIfItIsRealAndAllIsSelected() throws IOException {
        ChunkId real = takeIn(
                tar(member('5', "./", "", Map.of(265, "root")), member('5', "a/", "", Map.of()), file("a/f", "")));

        assertThat(list(pack(real, "tar"))).containsExactly("./", "a/", "a/f");
        assertThat(list(pack(real, "tar", "a/f"))).containsExactly("a/", "a/f");
        assertThat(list(pack(takeIn(tar(file("a/f", ""))), "tar"))).containsExactly("a/f");
    }

    @Test
    void socketsAreNamedAndLeftOut() throws IOException {
        ChunkId root = assemble(TreeAssembler.Duplicates.REFUSE, tree -> {
            tree.add(EntryPath.of("first"), PLAIN, new Body.UnixSocket());
            tree.add(EntryPath.of("kept"), PLAIN, new Body.Fifo());
            tree.add(EntryPath.of("last"), PLAIN, new Body.UnixSocket());
        });

        assertThat(Files.readString(pack(root, "tar"), ISO_8859_1)).contains("socket \"first\"", "socket \"last\"");
        assertThat(shell("tar -tf out.tar 2>&1; bsdtar -tf out.tar 2>&1")).isEqualTo("kept\nkept\n");
        assertThat(TarRestore.leftOut(Totals.of(entry(root, "")))).contains("2 sockets");
        assertThat(TarRestore.leftOut(Totals.of(entry(root, "kept")))).isEmpty();
    }

    @Test
    void aFailureOfTheStoreLeavesNoEnd() throws IOException {
        bench.maxObjectBytes = MIB;
        ChunkId root = takeIn(tar(file("a", new String(Samples.noise(1, 12 * MIB), ISO_8859_1))));
        for (String format : List.of("tar", "zip")) {
            Path file = folder.resolve("out." + format);
            bench.close();
            bench.repository();
            bench.store.watcher = (operation, kind) -> {
                if (file.toFile().length() > 0) {
                    throw new StorageException("The store is gone.");
                }
            };
            assertThatThrownBy(() -> pack(root, format)).isInstanceOf(CofferException.class);
            bench.store.watcher = (operation, kind) -> {};

            assertThat(Files.size(file)).isPositive();
        }

        assertThat(shell("tar -tf out.tar 2>&1 || unzip -l out.zip 2>&1 || true"))
                .contains("Unexpected EOF", "End-of-central-directory signature not found");
    }

    private List<String> list(Path tar) throws IOException {
        return shell("tar -tf " + tar.getFileName()).lines().toList();
    }
}
