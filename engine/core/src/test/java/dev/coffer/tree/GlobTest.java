package dev.coffer.tree;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobTest {
    @ParameterizedTest
    @CsvSource({
        "*.log, a/b/x.log, true",
        "*.log, x.log/y, false",
        "/x, x, true",
        "/x, a/x, false",
        "a/x, b/a/x, false",
        "a/*, a/b/c, false",
        "**/x, x, true",
        "a/**/x, a/x, true",
        "a/**/x, a/b/c/x, true",
        "a/**, a, false",
        "a/**, a/b/c, true",
        "**, a, true",
        "?, é, true",
        "[a-c]x, bx, true",
        "[!a-c]x, bx, false",
        "[]]x, ]x, true",
        "[1, [1, true",
        "\\[1]\\*, [1]*, true",
        "\\*, a, false",
        "a\uFFFDE9*, a\uFFFDE9.txt, true",
        "a\uFFFDE9, a\uFFFDE8, false",
        "*.txt, a\uFFFDE9.txt, true",
        "X, x, false",
        "build/, build, false"
    })
    void matchesFilesAsGitDoes(String pattern, String path, boolean matches) {
        assertThat(Glob.of(pattern).matches(EntryPath.of(path), false)).isEqualTo(matches);
    }

    @Test
    void aClosingSlashMatchesFoldersAtAnyDepth() {
        assertThat(Glob.of("build/").matches(EntryPath.of("a/build"), true)).isTrue();
    }

    @Test
    void canIgnoreCase() {
        assertThat(Glob.ofAnyCase("*ÄRGER*").matches(EntryPath.of("a/Kein Ärger.txt"), false))
                .isTrue();
    }

    @Test
    void manyStarsDoNotMakeItTryEveryWay() {
        assertThat(Glob.of("*a".repeat(200) + "b").matches(EntryPath.of("a".repeat(1000)), false))
                .isFalse();
    }
}
