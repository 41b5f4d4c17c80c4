package dev.coffer.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.error.InvalidInputException;
import dev.coffer.tree.EntryName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AllowedPathsTest extends WithFolders {
    @Test
    void aLinkThatARestoreCouldHaveMadeDoesNotMoveAnAllowedFolder(@TempDir Path top) throws IOException {
        Path writable = Files.createDirectory(top.resolve("restores"));
        Path site = Files.createSymbolicLink(writable.resolve("site"), Files.createDirectory(top.resolve("private")));
        AllowedPaths paths = new AllowedPaths(List.of(site), List.of(), List.of(writable), "SETTING");

        assertThatThrownBy(() -> paths.open(site.toString())).isInstanceOf(InvalidInputException.class);

        Files.delete(site);
        Files.createDirectory(site);
        paths.open(site.toString()).close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "srv",
                "/",
                "/srv/database",
                "/srv/data/../x",
                "/srv/data/..",
                "/srv/data/a\0b",
                "/srv/data/own",
                "/srv//data/./own/x"
            })
    void refusesByNameAlone(String path) {
        AllowedPaths paths =
                new AllowedPaths(List.of(Path.of("/srv/data")), List.of(Path.of("/srv/data/own")), "SETTING");
        paths.check("/srv/data/not/there/");
        assertThatThrownBy(() -> paths.check(path))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("SETTING");
    }

    @Test
    void aLinkThatLeadsOutTellsNothingOfWhatIsThere() throws IOException {
        Path outside = Files.createDirectories(folder.resolve("outside/there")).getParent();
        new FileTree()
                .symlink("out", outside.toString())
                .symlink("dangling", outside + "/absent")
                .symlink("loop", "loop")
                .file("file", "")
                .make(source);
        Set<String> refusals = new HashSet<>();
        for (String name : List.of("out", "out/there", "out/absent", "dangling", "dangling/below", "loop", "file")) {
            String path = source + "/" + name;
            for (Consumer<String> way :
                    List.<Consumer<String>>of(allowed::open, allowed::openIfPresent, allowed::openOrCreate)) {
                assertThatThrownBy(() -> way.accept(path))
                        .isInstanceOf(InvalidInputException.class)
                        .satisfies(refusal -> refusals.add(refusal.getMessage().replace(path, "")));
            }
        }
        assertThat(refusals).singleElement().asString().contains("ALLOWED");
        assertThat(FileTree.read(outside).paths()).containsExactly("there");
        assertThat(openHandles()).isZero();
    }

    @Test
    void followsLinksThatStayInsideAndARootThatIsALink() throws IOException {
        new FileTree().file("real/file", "").symlink("alias", "real").make(source);
        Path root = Files.createSymbolicLink(folder.resolve("a+b %41"), source);
        try (Folder opened = new AllowedPaths(List.of(root), List.of(), "SETTING").open(root + "/alias")) {
            assertThat(opened.find(EntryName.of("file"))).isPresent();
        }
    }

    @Test
    void aForbiddenFolderIsRefusedUnderAnotherName() throws IOException {
        new FileTree().folder("home/state").symlink("alias", "home").make(source);
        assertThatThrownBy(() -> allowed.open(source + "/alias/state")).isInstanceOf(InvalidInputException.class);
        assertThatThrownBy(() -> allowed.openOrCreate(source + "/alias/new")).isInstanceOf(InvalidInputException.class);
        assertThat(source.resolve("home/new")).doesNotExist();
    }

    @Test
    void createsOnlyWhenAsked() throws IOException {
        assertThat(allowed.openIfPresent(target + "/a/b")).isEmpty();
        assertThatThrownBy(() -> allowed.open(target.toString())).isInstanceOf(InvalidInputException.class);
        assertThat(target).doesNotExist();
        try (Folder made = allowed.openOrCreate(target + "/a/b")) {
            assertThat(made.status().mode()).isEqualTo(0700);
        }
        assertThat(target.resolve("a/b")).isDirectory();
    }
}
