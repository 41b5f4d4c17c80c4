package dev.coffer.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.coffer.error.InvalidInputException;
import dev.coffer.progress.Progress;
import dev.coffer.repository.ChunkReader;
import dev.coffer.restore.FolderRestore;
import dev.coffer.restore.Overwrite;
import dev.coffer.restore.RestoreOptions;
import dev.coffer.scan.DirectoryScan;
import dev.coffer.scan.ScanOptions;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.Body;
import dev.coffer.tree.Selection;
import dev.coffer.tree.Tree;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Folders through Java alone: with Windows' naming rules, and on this system as it would be on macOS. */
class PlainHostTest extends WithFolders {
    private static final String TARGET = "C:\\Restores\\today";

    private final FileSystem windows = Jimfs.newFileSystem(Configuration.windows().toBuilder()
            .setAttributeViews("basic", "dos")
            .build());

    @ParameterizedTest
    @ValueSource(
            strings = {
                "t:1",
                "d.",
                "space ",
                "NUL.txt",
                "com1",
                "aux .tar.gz",
                "a\\..\\b",
                "<*?|\">",
                "line\nfeed",
                "caf\uFFFDE9",
                "C:",
                "..."
            })
    void aNameThatWindowsCannotHoldIsRestoredAndBackedUpAsItself(String name) throws IOException {
        FileTree tree = new FileTree()
                .folder("in")
                .file("in/" + name, "its own")
                .file("in/d", "another")
                .file("in/t", "another");

        restoreToWindows(tree, Overwrite.ALWAYS);

        assertThat(progress.problems().first()).isEmpty();
        assertThat(Files.readString(windows.getPath(TARGET, "in", WindowsNames.toLocal(name))))
                .isEqualTo("its own");
        assertThat(WindowsNames.toLocal(name))
                .doesNotMatch("(?is)(nul|com1|aux ?)(\\..*)?|.*[. ]|.*[\\\\:<>*?|\"\n].*");
        FileTree again = contentOf(commitScan(into ->
                DirectoryScan.run(into, allowedOnWindows(), "c:/Restores/today", ScanOptions.DEFAULT, new Progress())));
        assertThat(again.paths()).isEqualTo(tree.paths());
        assertThat(again.text("in/" + name)).isEqualTo("its own");
    }

    @Test
    void namesThatDifferOnlyInCaseNeverReplaceEachOther() throws IOException {
        FileTree tree = new FileTree()
                .file("Ab", "first")
                .file("aB", "second")
                .folder("Dir")
                .file("Dir/x", "first")
                .folder("dir")
                .file("dir/x", "second");

        for (int run = 0; run < 2; run++) {
            restoreToWindows(tree, Overwrite.ALWAYS);

            assertThat(progress.problems().first())
                    .extracting(Progress.Note::path)
                    .containsExactlyInAnyOrder("aB", "dir");
            assertThat(Files.readString(windows.getPath(TARGET, "Ab"))).isEqualTo("first");
            assertThat(Files.readString(windows.getPath(TARGET, "Dir", "x"))).isEqualTo("first");
        }
    }

    @Test
    void whatWindowsHasNoTypeForIsReportedAndNoLinkIsFollowed() throws IOException {
        Path outside = Files.createDirectories(windows.getPath("C:\\Outside"));
        Files.createSymbolicLink(
                Files.createDirectories(windows.getPath(TARGET)).resolve("in"), outside);

        restoreToWindows(
                new FileTree().special("fifo", new Body.Fifo()).folder("in").file("in/x", "x"), Overwrite.ALWAYS);

        assertThat(progress.problems().first()).extracting(Progress.Note::path).containsExactly("fifo");
        assertThat(outside).isEmptyDirectory();
        assertThat(windows.getPath(TARGET, "in", "x")).hasContent("x");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "C:\\Restores\\..\\Outside",
                "C:\\Outside",
                "Restores",
                "\\\\host\\share\\Restores",
                "C:\\Restores\\home\\x"
            })
    void aPathOutsideTheAllowedOnesIsRefused(String path) {
        assertThatThrownBy(() -> allowedOnWindows().openOrCreate(path)).isInstanceOf(InvalidInputException.class);
    }

    @Test
    void aUnixTreeComesBackWithItsModesTimesAndLinks() throws IOException {
        FileTree tree = new FileTree()
                .folder("a")
                .mode(0750)
                .file("a/file", "text")
                .mode(04711)
                .hardLink("b", "a/file")
                .file("zeros", new byte[1 << 20]);
        tree.make(source);
        allowed = new AllowedPaths(
                new PlainHost(FileSystems.getDefault()), List.of(allowedRoot), List.of(), List.of(), "ALLOWED");

        restore(backUp(ScanOptions.DEFAULT), Overwrite.NEVER);

        assertThat(progress.problems().first()).isEmpty();
        assertThat(contentOf(backUp(ScanOptions.DEFAULT)).items).isEqualTo(FileTree.read(source).items);
        assertThat(target.resolve("zeros")).hasSameBinaryContentAs(source.resolve("zeros"));
        assertThat(Files.isSameFile(target.resolve("b"), target.resolve("a/file")))
                .isTrue();
        assertThat(FileTree.read(target).metadata("a/file").mode()).isEqualTo(04711);
        assertThat(FileTree.read(target).metadata("a").modified())
                .isCloseTo(FileTree.TIME, org.assertj.core.api.Assertions.within(1, ChronoUnit.MICROS));
    }

    private AllowedPaths allowedOnWindows() {
        return new AllowedPaths(
                new PlainHost(windows),
                List.of(windows.getPath("C:\\Restores")),
                List.of(windows.getPath("C:\\Restores\\home")),
                List.of(),
                "ALLOWED");
    }

    private void restoreToWindows(FileTree tree, Overwrite overwrite) throws IOException {
        Files.createDirectories(windows.getPath("C:\\Restores"));
        Snapshot snapshot = commit(tree::store);
        progress = new Progress();
        try (ChunkReader reader = bench.repository().newReader()) {
            FolderRestore.run(
                    reader,
                    new Tree(reader, snapshot.root()),
                    Selection.ALL,
                    bench.repository().scratch(),
                    allowedOnWindows(),
                    TARGET,
                    new RestoreOptions(overwrite, false, false),
                    progress);
        }
    }
}
