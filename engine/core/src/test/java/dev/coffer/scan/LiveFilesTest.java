package dev.coffer.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.coffer.Samples;
import dev.coffer.files.FileTree;
import dev.coffer.files.Folder;
import dev.coffer.files.OrdinaryUser;
import dev.coffer.files.Status;
import dev.coffer.files.WithFolders;
import dev.coffer.progress.Progress;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.store.ObjectKind;
import dev.coffer.tree.Body;
import dev.coffer.tree.EntryPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LiveFilesTest extends WithFolders {
    private final WatchedFolder watched = new WatchedFolder();
    /** Late enough that every file counts as settled. */
    private Instant now = Instant.now().plus(Duration.ofHours(1));

    @Test
    void anUnchangedTreeOpensNoFileAndStoresNothing() throws IOException {
        new FileTree()
                .file("a/small", "x")
                .xattr("user.note", ACL)
                .file("empty", "")
                .file("large", Samples.noise(1, MIB))
                .hardLink("link", "large")
                .make(source);
        Snapshot first = scan();
        bench.close();
        List<String> opened = watchOpens();
        Snapshot second = scan();
        assertThat(opened).isEmpty();
        assertThat(second.root()).isEqualTo(first.root());
        assertThat(second.addedBytes()).isZero();
    }

    @Test
    void seesAChangeWhoseSizeAndTimeWerePutBack() throws IOException {
        new FileTree().file("changed", "old").file("same", "old").make(source);
        scan();
        rewrite("changed", "new".getBytes(UTF_8));
        Files.setLastModifiedTime(source.resolve("changed"), FileTime.from(FileTree.TIME));
        List<String> opened = watchOpens();
        assertThat(contentOf(scan()).text("changed")).isEqualTo("new");
        assertThat(opened).containsExactly("changed");
    }

    @ParameterizedTest
    @CsvSource({"00.500, 00.510, new", "00.500, 00.530, old", "00.000, 01.900, new", "00.000, 02.100, old"})
    void trustsTimesOnlyOnceTheirTickHasPassed(String changed, String read, String expected) throws IOException {
        new FileTree().file("file", "old").make(source);
        watched.statuses = (name, real) ->
                WatchedFolder.altered(real, real.identity(), Instant.parse("2030-01-01T00:00:" + changed + "Z"));
        now = Instant.parse("2030-01-01T00:00:" + read + "Z");
        scan();
        Files.setLastModifiedTime(Files.writeString(source.resolve("file"), "new"), FileTime.from(FileTree.TIME));
        assertThat(contentOf(scan()).text("file")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"false, 2", "true, 0"})
    void newInodeNumbersStoreNothingNew(boolean ignoreInodes, int filesRead) throws IOException {
        new FileTree()
                .file("a", Samples.noise(1, MIB))
                .hardLink("b", "a")
                .file("c", "x")
                .make(source);
        ScanOptions options = new ScanOptions(List.of(), List.of(), List.of(), false, ignoreInodes, false, false);
        Snapshot first = scan(options);
        watched.statuses = (name, real) -> WatchedFolder.altered(
                real, new Status.Identity(7, ~real.identity().inode()), real.changed());
        assertThat(scan(options).root()).isEqualTo(first.root());
        assertThat(count("filesRead")).isEqualTo(filesRead);
    }

    @ParameterizedTest
    @CsvSource({"100, 200", "100, 0", "1000000, 2000000", "1000000, 10"})
    void aFileThatGrowsOrShrinksOnceIsReadAgain(int before, int after) throws IOException {
        new FileTree().file("file", Samples.noise(1, before)).make(source);
        AtomicBoolean changed = new AtomicBoolean();
        watched.watcher = (method, name) -> {
            if (method.equals("read") && !changed.getAndSet(true)) {
                rewrite(name, Samples.noise(2, after));
            }
        };
        assertThat(contentOf(scan()).items.get(EntryPath.of("file")).content())
                .isEqualTo(ByteString.copyFrom(Samples.noise(2, after)));
        assertThat(notices()).isEmpty();
    }

    @Test
    void aFileThatKeepsGrowingIsKeptWithANotice() throws IOException {
        new FileTree().file("log", "line\n").make(source);
        watched.watcher = (method, name) -> {
            if (method.equals("read")) {
                Files.writeString(source.resolve(name), "line\n", StandardOpenOption.APPEND);
            }
        };
        assertThat(contentOf(scan()).text("log")).isEqualTo("line\n".repeat(4));
        assertThat(notices()).containsExactly("log");
        assertThat(problems()).isEmpty();
    }

    @Test
    void whatVanishesIsANotice() throws IOException {
        new FileTree()
                .file("status", "x")
                .file("openFile", "x")
                .folder("openFolder")
                .file("stays", "x")
                .make(source);
        watched.watcher = (method, name) -> {
            if (method.equals(name)) {
                Files.delete(source.resolve(name));
            }
        };
        assertThat(contentOf(scan()).paths()).containsExactly("stays");
        assertThat(notices()).containsExactly("openFile", "openFolder", "status");
        assertThat(problems()).isEmpty();
    }

    @Test
    void whatBecomesALinkOrAFifoIsNotRead() throws IOException {
        new FileTree()
                .folder("openFolder")
                .file("openFile", "x")
                .file("stays", "x")
                .make(source);
        new FileTree()
                .special("openFile", new Body.Fifo())
                .symlink("openFolder", "private")
                .file("private/secret", "x")
                .make(target);
        watched.watcher = (method, name) -> {
            if (method.equals(name) && Files.exists(target.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
                Files.move(target.resolve(name), source.resolve(name), StandardCopyOption.REPLACE_EXISTING);
            }
        };
        assertThat(contentOf(scan()).paths()).containsExactly("stays");
        assertThat(problems()).containsExactly("openFile", "openFolder");
    }

    @Test
    void whatIsUnreadableIsAProblem() throws IOException {
        new FileTree()
                .file("closed/file", "x")
                .folder("closed")
                .mode(0)
                .file("large", new byte[MIB])
                .mode(0)
                .file("small", "x")
                .mode(0)
                .file("z", "x")
                .make(source);
        assertThat(contentOf(OrdinaryUser.call(this::scan)).paths()).containsExactly("closed", "z");
        assertThat(problems()).containsExactly("closed", "large", "small");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aLostPackIsHealedFromUnchangedFiles(int pack) throws IOException {
        FileTree tree = new FileTree()
                .file("a", Samples.noise(1, MIB))
                .file("copy", Samples.noise(1, MIB))
                .file("small", "x");
        tree.make(source);
        scan();
        bench.store.delete(bench.store.names(ObjectKind.PACK).get(pack));
        assertThat(contentOf(scan()).items).isEqualTo(tree.items);
        assertThat(count("filesRead")).isPositive();
    }

    @Test
    void aCancelledScanClosesAllAndMisleadsNoLaterOne() throws IOException {
        FileTree tree = new FileTree();
        IntStream.range(0, 200).forEach(i -> tree.file("%03d/file%d".formatted(i, i), "text " + i));
        tree.make(source);
        watched.watcher = (method, name) -> {
            if (name.equals("file100")) {
                progress.cancel();
            }
        };
        assertThatThrownBy(this::scan).isInstanceOf(Progress.CancelledException.class);
        assertThat(openHandles()).isZero();
        watched.watcher = (method, name) -> {};
        assertThat(contentOf(scan()).items).isEqualTo(tree.items);
    }

    @Test
    void aMountPointMayBeKeptEmpty() throws IOException {
        new FileTree().file("mounted/file", "x").make(source);
        watched.statuses = (name, real) ->
                name.equals("mounted") ? WatchedFolder.altered(real, new Status.Identity(-1, 2), real.changed()) : real;
        assertThat(contentOf(scan()).paths()).containsExactly("mounted", "mounted/file");
        assertThat(contentOf(scan(new ScanOptions(List.of(), List.of(), List.of(), true, false, false, true)))
                        .paths())
                .containsExactly("mounted");
    }

    private Snapshot scan() {
        return scan(ScanOptions.DEFAULT);
    }

    private Snapshot scan(ScanOptions options) {
        progress = new Progress();
        try (Folder top = allowed.open(source.toString())) {
            return commitScan(scanTarget -> new DirectoryScan(scanTarget, options, InstantSource.fixed(now), progress)
                    .scan(watched.around(top), source.toString(), allowed.fence()));
        }
    }

    private List<String> watchOpens() {
        List<String> opened = new CopyOnWriteArrayList<>();
        watched.watcher = (method, name) -> {
            if (method.equals("openFile")) {
                opened.add(name);
            }
        };
        return opened;
    }

    /** Writes until the file system's clock has moved. */
    private void rewrite(String name, byte[] content) throws IOException {
        Path file = source.resolve(name);
        Object before = Files.getAttribute(file, "unix:ctime");
        do {
            Files.write(file, content);
        } while (Files.getAttribute(file, "unix:ctime").equals(before));
    }
}
