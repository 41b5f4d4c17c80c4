package dev.coffer.archive;

import static dev.coffer.archive.Tars.file;
import static dev.coffer.archive.Tars.pax;
import static dev.coffer.archive.Tars.tar;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.coffer.backup.TreeAssembler;
import dev.coffer.chunk.ChunkId;
import dev.coffer.restore.ZipRestore;
import dev.coffer.tree.Body;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Metadata;
import dev.coffer.tree.Span;
import dev.coffer.tree.Totals;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ZipRestoreTest extends WithArchives {
    private static final Metadata PLAIN = Metadata.of(0644, Instant.EPOCH);

    @ParameterizedTest
    @ValueSource(strings = {"unzip -q ../out.zip", "bsdtar -xpf ../out.zip"})
    void filesFoldersAndLinksComeBack(String command) throws IOException {
        pack(takeInOutputOf("""
                mkdir -p in/d/empty; cd in
                seq 90000 > d/rows; truncate -s 2000001 d/rows; seq 900 >> d/rows; touch none; ln -s d/rows soft
                echo x > $'\\xc3\\xa9'; ln d/rows hard; chmod 750 d hard
                find . -exec touch -hd @1000000001 {} +; tar -S -cf - .
                """), "zip");

        shell("mkdir out; cd out; LC_ALL=C.UTF-8 " + command);

        assertThat(describe("out", "%m")).isEqualTo(describe("in", "%m"));
        assertThat(shell("stat -c %Y out/hard out/d")).isEqualTo("1000000001\n".repeat(2));
    }

    @Test
    void onlyValidNamesAreMarkedAsUtf8() throws IOException {
        Path zip = pack(takeIn(tar(file("a\351", ""), file("b\303\251", ""))), "zip");

        try (ZipFile file = new ZipFile(zip.toFile(), ISO_8859_1)) {
            assertThat(file.stream().map(ZipEntry::getName)).containsExactly("a\351", "b\351");
        }
    }

    @Test
    void namesWhatItCannotHold() throws IOException {
        ChunkId root = assemble(TreeAssembler.Duplicates.REFUSE, tree -> {
            tree.add(EntryPath.of("d/fifo"), PLAIN, new Body.Fifo());
            tree.add(EntryPath.of("d/socket"), PLAIN, new Body.UnixSocket());
            tree.add(EntryPath.of("d/tty"), PLAIN, new Body.Device(false, 4, 1));
        });
        pack(root, "zip");

        assertThat(shell("unzip -Z1 out.zip")).isEqualTo("d/\n");
        assertThat(shell("unzip -z out.zip")).contains("FIFO \"d/fifo\"", "socket \"d/socket\"", "device \"d/tty\"");
        assertThat(ZipRestore.leftOut(Totals.of(entry(root, ""))).orElseThrow())
                .startsWith("1 socket; 2 FIFOs or devices; any xattrs");
    }

    @Test
    @Tag("thorough")
    void holdsAFileOver4GiB() throws IOException {
        pack(
                takeIn(tar(pax('x', "GNU.sparse.map=" + (4L << 30) + ",3"), file("big", "end"), file("next", "!"))),
                "zip");

        assertThat(shell("unzip -l out.zip")).contains("4294967299");
        assertThat(shell("unzip -p out.zip next")).isEqualTo("!");
        // From a pipe it goes by the local header and the descriptor, and checks sizes and checksum.
        assertThat(shell("cat out.zip | bsdtar -xOf - big > /dev/null")).isEmpty();
    }

    @Test
    void holds65536Entries() throws IOException {
        pack(
                assemble(TreeAssembler.Duplicates.REFUSE, tree -> {
                    for (int i = 0; i < 65_536; i++) {
                        tree.add(EntryPath.of("f" + i), PLAIN, new Body.RegularFile(Span.EMPTY));
                    }
                }),
                "zip");

        assertThat(shell("unzip -tqq out.zip; unzip -Z1 out.zip | wc -l")).isEqualTo("65536\n");
    }

    @Test
    void holdsEntriesThatBeginPast4GiB() throws IOException {
        shell("truncate -s 5G far.zip");
        try (OutputStream out = Files.newOutputStream(folder.resolve("far.zip"), StandardOpenOption.APPEND);
                ZipWriter zip = new ZipWriter(out, bench.repository().scratch(), 5L << 30)) {
            zip.addFile(EntryPath.of("a"), PLAIN, 3, deflater -> deflater.write(ByteString.copyFromUtf8("far")));
            zip.finish("");
        }

        assertThat(shell("unzip -p far.zip a; bsdtar -xOf far.zip a")).isEqualTo("farfar");
    }
}
