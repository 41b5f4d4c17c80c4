package dev.coffer.restore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.Samples;
import dev.coffer.error.StorageException;
import dev.coffer.files.FileTree;
import dev.coffer.files.WithFolders;
import dev.coffer.progress.Progress;
import dev.coffer.repository.ChunkReader;
import dev.coffer.scratch.Scratch;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Selection;
import dev.coffer.tree.Tree;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SalvageTest extends WithFolders {
    private static final byte[] LARGE = Samples.noise(1, 4 * MIB);
    private static final Pattern RANGE = Pattern.compile("bytes (\\d+)-(\\d+)");

    @ParameterizedTest
    @ValueSource(strings = {"tar", "zip", "folder"})
    void exactlyTheListedRangeIsZeros(String format) throws IOException {
        Snapshot snapshot = commit(
                new FileTree().file("a\nb", LARGE).hardLink("link", "a\nb").file("z", "whole")::store);
        bench.store.flipByte(bench.store.names(ObjectKind.PACK).getFirst(), 3 * MIB / 2);

        List<String> lost = salvage(snapshot, format);

        assertThat(lost).hasSize(2);
        assertThat(lost.getFirst()).startsWith(format.equals("folder") ? "a\nb\t" : "\"a\\nb\"\t");
        assertThat(lost.getLast()).contains("link");
        MatchResult range = RANGE.matcher(lost.getFirst()).results().findFirst().orElseThrow();
        int first = Integer.parseInt(range.group(1));
        int end = Integer.parseInt(range.group(2)) + 1;
        assertThat(end - first).isBetween(1, MIB);
        byte[] expected = LARGE.clone();
        Arrays.fill(expected, first, end, (byte) 0);
        assertThat(target.resolve("link")).hasBinaryContent(expected);
        assertThat(target.resolve("z")).hasContent("whole");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tar", "zip", "folder"})
    void lostPagesCostOnlyWhatIsUnderThem(String format) throws IOException {
        FileTree tree = new FileTree().file("a/file", "x").file("large", LARGE);
        IntStream.range(0, 600).forEach(i -> tree.file("many/" + i, ""));
        commit(tree::store);
        ObjectName pages = bench.store.names(ObjectKind.PACK).getLast();
        Snapshot snapshot = commit(tree.file("many/last", "whole").file("z", "whole")::store);
        bench.store.delete(pages);

        String lost = String.join("\n", salvage(snapshot, format));

        assertThat(lost)
                .containsPattern("a\"?\t.*entries")
                .contains("bytes 0-" + (LARGE.length - 1))
                .containsPattern("many\"?\t.*entries from \"0\" before");
        assertThat(target.resolve("a")).isEmptyDirectory();
        assertThat(target.resolve("large")).hasBinaryContent(new byte[LARGE.length]);
        assertThat(target.resolve("many/last")).hasContent("whole");
        assertThat(String.join("\n", salvage(snapshot, format, "a/file", "z")))
                .containsPattern("a/file\"?\t.*everything");
        assertThatThrownBy(() -> salvage(snapshot, format, "a/file")).hasMessageContaining("nothing to salvage");
    }

    @Test
    void theListIsEmptyWithoutDamageAndReplacesNoFile() throws IOException {
        assertThat(salvage(commit(new FileTree().file("COFFER-LOST.txt", "older")::store), "tar"))
                .containsExactly("older");
        assertThat(target.resolve("COFFER-LOST.txt_")).isEmptyFile();
    }

    @Test
    void aFileWithGapsReplacesNoneAndGivesWayOnceItIsHealed() throws IOException {
        FileTree tree = new FileTree().file("new", LARGE).file("there", LARGE);
        Snapshot snapshot = commit(tree::store);
        bench.store.unreadable.add(bench.store.names(ObjectKind.PACK).getFirst());
        new FileTree().file("there", "old").make(target);

        assertThat(salvage(snapshot, "folder")).hasSize(2);
        assertThat(target.resolve("there")).hasContent("old");

        bench.store.unreadable.clear();
        restore(snapshot, Overwrite.IF_CHANGED);
        assertThat(target.resolve("new")).hasBinaryContent(LARGE);
    }

    @Test
    void aStoreThatIsDownGivesNoZeros() {
        Snapshot snapshot = commit(new FileTree().file("large", LARGE)::store);
        AtomicInteger calls = new AtomicInteger();
        bench.store.watcher = (operation, kind) -> {
            if (calls.incrementAndGet() > 1) {
                throw new StorageException("Down.");
            }
        };
        assertThatThrownBy(() -> salvage(snapshot, "tar")).isInstanceOf(StorageException.class);
    }

    /** Puts what is left into the target, through the real programs, and returns the lines about what is not. */
    private List<String> salvage(Snapshot snapshot, String format, String... paths) throws IOException {
        Selection selection = new Selection(Stream.of(paths).map(EntryPath::of).toList());
        Scratch scratch = bench.repository().scratch();
        Path archive = folder.resolve("archive");
        try (ChunkReader reader = bench.repository().newReader();
                OutputStream out = Files.newOutputStream(archive)) {
            Tree tree = new Tree(reader, snapshot.root());
            switch (format) {
                case "tar" -> TarRestore.salvage(reader, tree, selection, scratch, out);
                case "zip" -> ZipRestore.salvage(reader, tree, selection, scratch, out);
                default -> {
                    Progress account = new Progress();
                    FolderRestore.run(
                            reader,
                            tree,
                            selection,
                            scratch,
                            allowed,
                            target.toString(),
                            new RestoreOptions(Overwrite.ALWAYS, false, true),
                            account);
                    return account.problems().first().stream()
                            .map(note -> note.path() + "\t" + note.message())
                            .toList();
                }
            }
        }
        Process unpacking = new ProcessBuilder(
                        format.equals("tar")
                                ? List.of("tar", "xf", archive.toString())
                                : List.of("unzip", "-qo", archive.toString()))
                .directory(Files.createDirectories(target).toFile())
                .start();
        assertThat(unpacking.onExit().join().exitValue()).isZero();
        return Files.readAllLines(target.resolve("COFFER-LOST.txt"));
    }
}
