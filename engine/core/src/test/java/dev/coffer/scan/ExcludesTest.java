package dev.coffer.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.error.IncompleteInputException;
import dev.coffer.error.InvalidInputException;
import dev.coffer.files.FileTree;
import dev.coffer.files.WithFolders;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExcludesTest extends WithFolders {
    @Test
    void theLastMatchingRuleWins() throws IOException {
        make("#a", "#b", "a.log", "build/keep.log", "sub/build", "sub/keep.log", "sub/top", "top");
        assertThat(scan(List.of("#a", "\\#b", "", "*.log  ", "!keep.log", "build/", "/top"), List.of(), List.of()))
                .containsExactly("#a", "sub", "sub/build", "sub/keep.log", "sub/top");
        assertThat(count("excluded")).isEqualTo(4);
    }

    @Test
    void filesInTheSourceCountOnlyWhenAsked() throws IOException {
        new FileTree()
                .file(".ignore", "\uFEFF*.o\r\n/\r\n")
                .file("a.o", "")
                .file("cache/CACHEDIR.TAG", "")
                .file("sub/.ignore", "!b.o\n/c\n")
                .file("sub/b.o", "")
                .file("sub/c", "")
                .file("sub/d.o", "")
                .file("sub/e.o", "")
                .file("c", "")
                .make(source);
        assertThat(scan(List.of(), List.of(), List.of())).hasSize(11);
        assertThat(scan(List.of("!e.o"), List.of(".ignore"), List.of("CACHEDIR.TAG")))
                .containsExactly(".ignore", "c", "sub", "sub/.ignore", "sub/b.o", "sub/e.o");
        assertThat(notices()).containsExactly("");
    }

    @Test
    void anExcludeFileThatIsTooLargeOrALinkExcludesNothing() throws IOException {
        new FileTree()
                .file("large/.ignore", "*\n".repeat(Excludes.MAX_FILE_BYTES))
                .symlink("linked/.ignore", "../rules")
                .file("rules", "*")
                .make(source);
        assertThat(scan(List.of(), List.of(".ignore"), List.of())).hasSize(5);
        assertThat(notices()).containsExactly("large");
    }

    @Test
    void theServersOwnDataIsLeftOut() throws IOException {
        make("home/secrets/passphrase", "other");
        assertThat(scan(List.of(), List.of(), List.of())).containsExactly("other");
        assertThat(notices()).containsExactly("home");
    }

    @Test
    void anEmptySourceIsRefusedUnlessAllowed() throws IOException {
        make();
        assertThatThrownBy(() -> backUp(ScanOptions.DEFAULT))
                .isInstanceOf(IncompleteInputException.class)
                .hasMessageContaining("allowEmpty");
        assertThat(backUp(new ScanOptions(List.of(), List.of(), List.of(), false, false, false, true))
                        .files())
                .isZero();
    }

    @Test
    void optionsHaveLimits() {
        for (List<String> excludes : List.of(List.of("!"), List.of("x".repeat(2000)), Collections.nCopies(1001, "x"))) {
            assertThatThrownBy(() -> options(excludes, List.of(), List.of())).isInstanceOf(InvalidInputException.class);
        }
        for (List<String> names :
                List.of(List.of("a/b"), List.of(".."), List.of("x".repeat(256)), Collections.nCopies(17, "x"))) {
            assertThatThrownBy(() -> options(List.of(), names, List.of())).isInstanceOf(InvalidInputException.class);
            assertThatThrownBy(() -> options(List.of(), List.of(), names)).isInstanceOf(InvalidInputException.class);
        }
    }

    private void make(String... files) throws IOException {
        FileTree tree = new FileTree();
        Stream.of(files).forEach(file -> tree.file(file, ""));
        tree.make(source);
    }

    private List<String> scan(List<String> excludes, List<String> excludeFiles, List<String> markers) {
        return contentOf(backUp(options(excludes, excludeFiles, markers))).paths();
    }

    private static ScanOptions options(List<String> excludes, List<String> excludeFiles, List<String> markers) {
        return new ScanOptions(excludes, excludeFiles, markers, false, false, false, false);
    }
}
