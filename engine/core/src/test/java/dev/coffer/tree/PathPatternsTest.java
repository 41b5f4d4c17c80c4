package dev.coffer.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.error.InvalidInputException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PathPatternsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.key         | a.key           | true
            a.key         | old/a.key       | false
            ./a//b        | a/b/c           | true
            /a/b          | a/bc            | false
            *.key         | old/a.key       | false
            **/*.key      | a.key           | true
            **/*.key      | x/y/a.key       | true
            home/*/.ssh   | home/al/.ssh/id | true
            home/**/id    | home/al/.ssh/id | true
            home/**       | home/al         | true
            cache/        | cache           | false
            cache/        | cache/a         | true
            [id]/*.js     | [id]/a.js       | true
            [id]/*.js     | i/a.js          | false
            a\\[1\\].pdf  | a[1].pdf        | true
            what\\?       | what?           | true
            what\\?       | whats           | false
            dos\\name     | dos\\name       | true
            caf\uFFFDE9*  | caf\uFFFDE9s    | true
            caf\uFFFDE9   | café            | false
            """)
    void aPathStartsAtTheTopAndOnlyStarsAndQuestionMarksAreSpecial(String pattern, String file, boolean covered) {
        PathPatterns patterns = new PathPatterns(List.of(pattern));
        EntryPath path = EntryPath.of(file);

        assertThat(patterns.covers(path, false)).isEqualTo(covered);
        if (covered) {
            assertThat(patterns.mayBeNamedIn("tar: ./" + file + ": changed")).isTrue();
            for (int depth = 0;
                    !patterns.covers(path.prefix(depth), depth < path.names().size());
                    depth++) {
                assertThat(patterns.mayMatchUnder(path.prefix(depth))).isTrue();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/", ".", "*", "**", "/**/*", "*/", "\r\n", "a/../b"})
    void refusesWhatNamesNothingInParticular(String pattern) {
        assertThatThrownBy(() -> PathPatterns.tidy(List.of(pattern))).isInstanceOf(InvalidInputException.class);
    }

    @Test
    void takesOffWhatPastingAdds() {
        assertThat(PathPatterns.tidy(List.of("\uFEFFa b\r\n", "a b"))).containsExactly("a b");
    }
}
