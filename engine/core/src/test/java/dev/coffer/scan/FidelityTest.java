package dev.coffer.scan;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.coffer.Samples;
import dev.coffer.files.Accounts;
import dev.coffer.files.AllowedPaths;
import dev.coffer.files.FileTree;
import dev.coffer.files.Folder;
import dev.coffer.files.OpenFile;
import dev.coffer.files.WithFolders;
import dev.coffer.restore.Overwrite;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.store.Disk;
import dev.coffer.tree.Body;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.EntryPath;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What is on disk goes into a snapshot and comes back the same. */
class FidelityTest extends WithFolders {
    private static final ByteString BIND_SERVICE_CAPABILITY =
            ByteString.fromHex("0100000200040000000000000000000000000000");

    @Test
    void namesAreBytes() throws IOException {
        FileTree tree = new FileTree().symlink("link", "a\uFFFDE9");
        for (String name : List.of(
                "a\uFFFDE9",
                "a\uFFFDE8",
                "line\nfeed",
                "a;b",
                "a=b",
                "[1]*",
                "back\\slash",
                "%+#?",
                "-rf",
                "\"'",
                "\u00e9",
                "e\u0301",
                "n".repeat(255))) {
            tree.file(name, name);
        }
        assertRoundTrip(tree);
    }

    @Test
    void pathsMayBeLongerThanTheSystemTakes() throws IOException {
        String deep = ("d".repeat(200) + "/").repeat(25);
        assertRoundTrip(new FileTree()
                .file(deep + "a", "deep")
                .hardLink(deep + "b", deep + "a")
                .symlink(deep + "c", "a"));
    }

    @Test
    void whatIsTooDeepIsAProblemAndTheRestIsKept() throws IOException {
        String deepest = "d/".repeat(EntryPath.MAX_DEPTH);
        FileTree tree = new FileTree().folder(deepest).file("z", "kept");
        tree.make(source);
        Files.createFile(source.resolve(deepest + "lost"));
        Snapshot snapshot = backUp(ScanOptions.DEFAULT);
        assertThat(problems()).containsExactly(deepest + "lost");
        restore(snapshot, Overwrite.NEVER);
        assertThat(FileTree.read(target).paths()).isEqualTo(tree.paths());
    }

    @Test
    void keepsEveryTypeAndAttribute() throws IOException {
        FileTree tree = new FileTree()
                .file("empty", "")
                .file("large", Samples.noise(1, 3 * MIB))
                .file("zeros-at-the-end", Arrays.copyOf(Samples.noise(2, MIB), 2 * MIB))
                .file("setuid", "x")
                .mode(06755)
                .file("marked", "x")
                .xattr("user.binary", ByteString.fromHex("00FF0A"))
                .xattr("user.\uFFFDE9", ByteString.EMPTY)
                .xattr("system.posix_acl_access", ACL)
                .folder("shared")
                .mode(03775)
                .xattr("system.posix_acl_default", ACL)
                .file("shared/plain", "inherits nothing")
                .folder("shared/sub")
                .special("fifo", new Body.Fifo())
                .mode(0644)
                .xattr("system.posix_acl_access", ACL)
                .hardLink("fifo-too", "fifo")
                .special("socket", new Body.UnixSocket())
                .symlink("dangling", "/no/such/file");
        // Only root can make these. FolderRestoreTest has what becomes of them for others.
        if (Accounts.isRoot()) {
            tree.special("character", new Body.Device(false, 1, 3))
                    .special("block", new Body.Device(true, 4000, 1_000_000))
                    .symlink("owned-link", "empty")
                    .owner(1, 2)
                    .file("capable", "x")
                    .owner(3_000_000, 4_000_000_000L)
                    .mode(04755)
                    .xattr("security.capability", BIND_SERVICE_CAPABILITY);
        }
        assertRoundTrip(tree);
        restore(backUp(ScanOptions.DEFAULT), Overwrite.ALWAYS);
        assertThat(FileTree.read(target).items).isEqualTo(tree.items);
    }

    /** On tmpfs, since ext4 ends in 2446. */
    @Test
    void timesAreExact() throws IOException {
        Path memory = Files.createTempDirectory(Path.of("/dev/shm"), "coffer-test-");
        source = memory.resolve("source");
        target = memory.resolve("target");
        allowed = new AllowedPaths(List.of(memory), List.of(), "ALLOWED");
        try {
            assertRoundTrip(new FileTree()
                    .file("negative", "")
                    .modified(Instant.ofEpochMilli(-1500))
                    .file("2038", "")
                    .modified(Instant.ofEpochSecond(1L << 31))
                    .folder("2300")
                    .modified(Instant.parse("2300-01-01T00:00:00.000000001Z"))
                    .symlink("12000", "x")
                    .modified(Instant.parse("+12000-01-01T00:00:00Z")));
        } finally {
            Disk.deleteTree(memory);
        }
    }

    @Test
    void holesAreNeitherReadNorWritten() throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(
                Files.createDirectory(source).resolve("disk").toFile(), "rw")) {
            file.setLength(20L << 30);
            file.seek(10L << 30);
            file.write(Samples.noise(1, 4096));
        }
        Snapshot snapshot = backUp(ScanOptions.DEFAULT);
        assertThat(count("bytesRead")).isLessThan(MIB);
        restore(snapshot, Overwrite.NEVER);
        try (Folder restored = allowed.open(target.toString());
                OpenFile file = restored.openFile(EntryName.of("disk"))) {
            assertThat(file.status().size()).isEqualTo(20L << 30);
            assertThat(file.status().allocatedBytes()).isLessThan(MIB);
            assertThat(file.read(10L << 30, 4096)).isEqualTo(Samples.noise(1, 4096));
        }
    }

    @Test
    void hardLinksAreReadOnceAndEachIsWholeAlone() throws IOException {
        byte[] content = Samples.noise(1, MIB);
        assertRoundTrip(
                new FileTree().file("a/one", content).hardLink("b/two", "a/one").file("c", content));
        Snapshot snapshot = backUp(new ScanOptions(List.of(), List.of(), List.of(), false, false, true, false));
        assertThat(count("filesRead")).isEqualTo(2);
        target = allowedRoot.resolve("second");
        restore(snapshot, Overwrite.NEVER, "b");
        assertThat(FileTree.read(target).items).isEqualTo(new FileTree().file("b/two", content).items);
    }

    @Test
    void manyEntriesKeepTheirOrder() throws IOException {
        FileTree tree = new FileTree();
        for (int i = 0; i < 1200; i++) {
            tree.file(
                    i % 3 == 0 ? "wide/" + i : "%d/%d/%d".formatted(i % 50, i % 7, i),
                    Samples.rows(i, i < 200 ? 100_000 : i));
        }
        assertRoundTrip(tree);
    }

    private void assertRoundTrip(FileTree tree) throws IOException {
        tree.make(source);
        Snapshot snapshot = backUp(ScanOptions.DEFAULT);
        assertThat(problems()).isEmpty();
        assertThat(contentOf(snapshot).items).isEqualTo(tree.items);
        assertThat(progress.counts()).containsEntry("files", snapshot.files()).containsEntry("bytes", snapshot.size());
        restore(snapshot, Overwrite.NEVER);
        assertThat(problems()).isEmpty();
        assertThat(notices()).isEmpty();
        assertThat(FileTree.read(target).items).isEqualTo(tree.items);
        assertThat(openHandles()).isZero();
    }
}
