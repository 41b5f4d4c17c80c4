package dev.coffer.archive;

import static dev.coffer.archive.Tars.file;
import static dev.coffer.archive.Tars.member;
import static dev.coffer.archive.Tars.padded;
import static dev.coffer.archive.Tars.pax;
import static dev.coffer.archive.Tars.tar;
import static dev.coffer.compression.Packing.join;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.coffer.chunk.ChunkId;
import dev.coffer.error.IncompleteInputException;
import dev.coffer.tree.Body;
import dev.coffer.tree.Entry;
import dev.coffer.tree.Metadata;
import dev.coffer.tree.Span;
import dev.coffer.tree.Totals;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TarDialectsTest extends WithArchives {
    private static final String NAMED_ACL = "user::rw-\nuser:ada:r--\ngroup::r--\nmask::r--\nother::---\n";
    private static final String NUMBERED_ACL = "user::rw-,user:7:r--,group::r--,mask::r--,other::---";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tar -H v7",
                "tar -H ustar",
                "tar -H oldgnu",
                "tar -H gnu",
                "tar -H pax",
                "bsdtar",
                "bsdtar --format=pax"
            })
    void readsWhatEachProgramWrites(String program) throws IOException {
        shell(
                "mkdir -p in/d/empty; seq 9000 > in/d/f; ln in/d/f in/hard; ln -s nowhere in/soft; find in -exec touch -hd @7 {} +");

        pack(takeInOutputOf(program + " -cf - -C in ."), "tar");
        shell("mkdir out; tar -xpf out.tar -C out");

        assertThat(describe("out", "%m %n %T@")).isEqualTo(describe("in", "%m %n %T@"));
        assertThat(received.hints()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tar -S -H gnu",
                "tar -H pax --sparse-version=0.0",
                "tar -H pax --sparse-version=0.1",
                "tar -H pax --sparse-version=1.0",
                "bsdtar --format=pax"
            })
    void readsSparseFilesInEverySpelling(String program) throws IOException {
        shell("""
                mkdir in; cd in
                for i in $(seq 30); do printf $i | dd of=many bs=64K seek=$i status=none; done
                truncate -s 3M many hole
                printf end | dd of=huge bs=1G seek=20 status=none
                """);

        ChunkId root = takeInOutputOf(program + " -cf - -C in many hole huge");

        assertThat(paths(root)).containsExactly("hole", "huge", "many");
        assertThat(content(root, "many").equals(shell("cat in/many"))).isTrue();
        assertThat(entry(root, "hole").body()).isEqualTo(new Body.RegularFile(new Span.Zeros(3 * MIB)));
        assertThat(Totals.of(entry(root, "huge")).bytes()).isEqualTo((20L << 30) + 3);
    }

    @Test
    void readsASparseMapThatEndsOnABlockBoundary() throws IOException {
        String map = "51\n100000\n1\n"
                + IntStream.range(0, 50)
                        .mapToObj(i -> (1_000_000 + 2 * i) + "\n1\n")
                        .collect(Collectors.joining());
        assertThat(map).hasSize(512);

        ChunkId root = takeIn(tar(
                pax('x', "GNU.sparse.major=1", "GNU.sparse.name=a", "GNU.sparse.realsize=1000100"),
                file("stand-in", map + "x".repeat(51))));

        assertThat(content(root, "a").substring(1_000_000)).isEqualTo("x\0".repeat(50));
    }

    @Test
    void readsStarsSparseFiles() throws IOException {
        String slot = "00000000003 00000000002 ";
        Map<Integer, String> sizes = Map.of(124, "00000000002 ", 452, "00000000006 ");

        ChunkId root = takeIn(tar(
                member('S', "old", "ab", Map.of(356, slot, 452, "00000000006 ")),
                member('S', "new", "", sizes),
                padded(slot),
                padded("cd")));

        assertThat(content(root, "old") + content(root, "new")).isEqualTo("\0\0\0ab\0\0\0\0cd\0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gnu", "pax"})
    void readsLongNamesAndLargeNumbers(String format) throws IOException {
        String name = "n".repeat(255);
        ChunkId root = takeInOutputOf("ln -s " + "t".repeat(300) + " " + name + "; tar -H " + format
                + " --owner=ada:3000000 --mtime=@-2 -cf - " + name);

        Entry entry = entry(root, name);
        assertThat(entry.body()).isEqualTo(new Body.Symlink(ByteString.copyFromUtf8("t".repeat(300))));
        assertThat(entry.metadata().user()).isEqualTo(new Metadata.Owner(3_000_000, ByteString.copyFromUtf8("ada")));
        assertThat(entry.metadata().modified()).isEqualTo(Instant.ofEpochSecond(-2));
    }

    @Test
    void readsASizeInBase256OrInARecord() throws IOException {
        ChunkId root = takeIn(tar(
                member('0', "a", "abc", Map.of(124, "\200" + "\0".repeat(10) + "\3")),
                pax('X', "size=2"),
                member('0', "b", "de", Map.of(124, "00000000000"))));

        assertThat(content(root, "a") + content(root, "b")).isEqualTo("abcde");
    }

    @Test
    void globalRecordsHoldUntilTheyAreTakenBackOrTheirTarEnds() throws IOException {
        ChunkId root = takeIn(join(
                tar(
                        pax('g', "uid=5"),
                        file("a", ""),
                        pax('x', "uid=6"),
                        file("b", ""),
                        pax('x', "uid="),
                        file("c", "")),
                tar(file("d", ""))));

        assertThat(paths(root))
                .map(path -> entry(root, path).metadata().user().number())
                .containsExactly(5L, 6L, 0L, 0L);
    }

    @Test
    void saysWhatWasNotKept() throws IOException {
        ChunkId root = takeInOutputOf("mkdir -p in/d; touch in/d/f; tar -g list -V label -cf - -C in d");
        assertThat(paths(root)).containsExactly("d", "d/f");
        assertThat(String.join(" ", received.hints())).contains("volume label", "incremental");

        takeIn(tar(pax('x', "SCHILY.fflags=nodump", "atime=1"), file("a", "")));
        assertThat(received.hints()).singleElement().asString().contains("SCHILY.fflags");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gnu", "pax"})
    void refusesEachVolumeOfSeveral(String format) throws IOException {
        shell("seq 5000 > f; tar -H " + format + " -M -L 20 -f 1.tar -f 2.tar -c f");

        assertThatThrownBy(() -> takeInOutputOf("cat 1.tar")).isInstanceOf(IncompleteInputException.class);
        assertThatThrownBy(() -> takeInOutputOf("cat 2.tar")).hasMessageContaining("multi-volume");
    }

    @Test
    void readsXattrsInEverySpelling() throws IOException {
        ChunkId root = takeIn(tar(
                pax(
                        'x',
                        "SCHILY.xattr.user.a%3Db%25%41=\0\377\n",
                        "SCHILY.xattr.user.empty=",
                        "LIBARCHIVE.xattr.user.%E9%20=AP8",
                        "SCHILY.xattr.user.%E9%20=\0\377",
                        "RHT.security.selinux=label"),
                file("a", "")));

        assertThat(xattrs(root, "a"))
                .isEqualTo(Map.of(
                        "user.a=b%%41",
                        "\0\377\n", "user.empty", "", "user.\351 ", "\0\377", "security.selinux", "label"));
    }

    @Test
    void anAclStaysTextOnlyWithoutItsNumbers() throws IOException {
        String binary = AclText.toBinary(ByteString.copyFromUtf8(NUMBERED_ACL), AclText.Resolver.NONE)
                .orElseThrow()
                .toString(ISO_8859_1);

        ChunkId root = takeIn(tar(
                pax('x', "SCHILY.acl.access=user::rw-,group::r--,other::---,user:ada:r--:7,mask::r--"),
                file("bsdtar", ""),
                pax('x', "SCHILY.acl.access=" + NAMED_ACL, "SCHILY.xattr.system.posix_acl_access=" + binary),
                file("gnu", ""),
                member('A', "acl", "1000005\0user::rw-,user:ada:r--:7,group::r--,mask:r--,other:---\0", Map.of()),
                file("solaris", ""),
                pax(
                        'x',
                        "SCHILY.acl.access=u::rwx,g::r-x,o::r-x",
                        "SCHILY.acl.default=" + NAMED_ACL,
                        "SCHILY.acl.ace=owner@:r::allow"),
                file("text/", "")));

        for (String name : List.of("bsdtar", "gnu", "solaris")) {
            assertThat(xattrs(root, name)).isEqualTo(Map.of("system.posix_acl_access", binary));
        }
        assertThat(xattrs(root, "text"))
                .isEqualTo(Map.of("coffer.acl.default", NAMED_ACL, "coffer.acl.ace", "owner@:r::allow"));
        assertThat(Files.readString(pack(root, "tar"), ISO_8859_1))
                .contains(
                        "SCHILY.acl.default=" + NAMED_ACL, "SCHILY.acl.access=" + NUMBERED_ACL, "SCHILY.acl.ace=owner@")
                .doesNotContain("coffer.acl");
    }

    @Test
    void aResolverGivesTheNumbersLater() {
        Metadata.Xattr text =
                new Metadata.Xattr(AclText.TEXT_DEFAULT, ByteString.copyFromUtf8(NAMED_ACL.replace("ada", "a\\040da")));
        AclText.Resolver ada = (account, name) ->
                account == AclText.Account.USER && name.toStringUtf8().equals("a da")
                        ? OptionalLong.of(7)
                        : OptionalLong.empty();

        Metadata.Xattr resolved = AclText.resolve(text, ada).orElseThrow();

        assertThat(resolved.name()).isEqualTo(AclText.LINUX_DEFAULT);
        assertThat(AclText.toText(resolved.value())).contains(ByteString.copyFromUtf8(NUMBERED_ACL));
        assertThat(AclText.resolve(text, AclText.Resolver.NONE)).isEmpty();
        assertThat(AclText.toText(resolved.value().substring(0, 12))).isEmpty();
    }
}
