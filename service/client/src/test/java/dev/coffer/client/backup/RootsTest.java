package dev.coffer.client.backup;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RootsTest {
    @TempDir
    Path folder;

    @Test
    void aPatternMayBeginWithAPathAsItWasTyped() throws IOException {
        Path real = Files.createDirectories(folder.toRealPath().resolve("srv/www"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), real);
        Path other = Files.createDirectories(real.resolveSibling("db"));
        Path relative = Path.of("").toAbsolutePath().relativize(link);

        assertThat(Stream.of(link + "/cache", real + "/cache", "./cache", "!" + link + "/cache", "cache", "/cache")
                        .map(Roots.of(List.of(link + "/"))::fromTop))
                .containsExactly("/cache", "/cache", "/cache", "!/cache", "cache", "/cache");
        assertThat(Roots.of(List.of(link.toString(), other.toString())).fromTop(link + "/*.tmp"))
                .isEqualTo("/www/*.tmp");
        assertThat(Roots.of(List.of(relative.toString())).fromTop(link + "/cache"))
                .isEqualTo("/cache");
    }
}
