package dev.coffer.index;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.coffer.WithWorkbench;
import dev.coffer.Workbench;
import dev.coffer.cache.FileCache;
import dev.coffer.encoding.RandomId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileIndexTest extends WithWorkbench {
    private static final ByteString FOLDER = ByteString.copyFromUtf8("secret-folder");
    private static final ByteString LIVE = ByteString.copyFromUtf8("secret-live");
    private static final ByteString GONE = ByteString.copyFromUtf8("secret-gone");
    private static final byte[] SIGNATURE = "secret-signature".getBytes(UTF_8);
    private static final byte[] VALUE = {1, 2};

    @Test
    void dropsTheRowsThatNoRunFinds() {
        cache().shelf(FOLDER).put(LIVE, SIGNATURE, VALUE);
        cache().shelf(FOLDER).put(GONE, SIGNATURE, VALUE);
        for (int run = 0; run < 50; run++) {
            FileCache cache = cache();
            assertThat(cache.shelf(FOLDER).find(LIVE, SIGNATURE)).contains(VALUE);
            cache.finishRun();
        }
        assertThat(cache().shelf(FOLDER).find(GONE, SIGNATURE)).isEmpty();
        cache().clear();
        assertThat(cache().shelf(FOLDER).find(LIVE, SIGNATURE)).isEmpty();
    }

    @Test
    void aRowServesOneJobPathAndSignatureAndShowsNone() throws IOException {
        cache().shelf(FOLDER).put(LIVE, SIGNATURE, VALUE);
        assertThat(cache().shelf(FOLDER).find(LIVE, VALUE)).isEmpty();
        assertThat(cache().shelf(GONE).find(LIVE, SIGNATURE)).isEmpty();
        assertThat(bench.repository()
                        .fileCache(new RandomId(2, 2))
                        .shelf(FOLDER)
                        .find(LIVE, SIGNATURE))
                .isEmpty();
        bench.close();
        try (Stream<Path> files = Files.walk(bench.state)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, ISO_8859_1)).doesNotContain("secret-");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3, 1024, 1025})
    void aShelfThatIsReadAsAWholeHasAllItsRowsAndNoOthers(int rows) {
        List<ByteString> names = IntStream.range(0, rows)
                .mapToObj(i -> ByteString.copyFromUtf8("file" + i))
                .toList();
        FileCache.Shelf filled = cache().shelf(FOLDER);
        names.forEach(name -> filled.put(name, SIGNATURE, name.toByteArray()));
        cache().shelf(GONE).put(LIVE, SIGNATURE, VALUE);

        FileCache.Shelf shelf = cache().shelf(FOLDER);
        shelf.expectMany();

        names.forEach(name -> assertThat(shelf.find(name, SIGNATURE)).contains(name.toByteArray()));
        assertThat(shelf.find(LIVE, SIGNATURE)).isEmpty();
    }

    private FileCache cache() {
        return bench.repository().fileCache(Workbench.JOB.id());
    }
}
