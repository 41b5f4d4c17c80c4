package dev.coffer.client.restore;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.crypto.Sha256;
import dev.coffer.encoding.RandomId;
import dev.coffer.restore.FolderRestore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.Uncheck;

/**
 * The note that a restore to an empty folder has begun. All that is there is then its own work, which a later run may
 * finish. Without the note, that run only skips what is there.
 */
final class Unfinished {
    private static final Pattern TEMPORARY =
            Pattern.compile(Pattern.quote(FolderRestore.TEMPORARY_PREFIX) + "[0-9a-f]{16}");

    private final Path note;
    private final Path target;

    Unfinished(Path cacheFolder, Path target, String source) {
        this.target = target;
        this.note = cacheFolder.resolve(
                "restore-" + HexFormat.of().formatHex(Sha256.of((source + " " + target).getBytes(UTF_8))));
    }

    Optional<String> snapshot() throws IOException {
        return Files.isReadable(note) && !isEmpty()
                ? Optional.of(Files.readString(note))
                        .filter(id -> RandomId.parse(id).isPresent())
                : Optional.empty();
    }

    void begin(String snapshot, boolean resumes) {
        try {
            if (resumes) {
                removeTemporaryFiles();
            } else if (isEmpty()) {
                Files.createDirectories(note.getParent());
                Files.writeString(note, snapshot);
            } else {
                end();
            }
        } catch (IOException | UncheckedIOException e) {
            // The restore does not depend on either.
        }
    }

    void end() {
        FileUtils.deleteQuietly(note.toFile());
    }

    private void removeTemporaryFiles() throws IOException {
        try (Stream<Path> all = Files.walk(target)) {
            all.filter(path -> TEMPORARY
                            .matcher(String.valueOf(path.getFileName()))
                            .matches())
                    .forEach(path -> Uncheck.run(() -> Files.delete(path)));
        }
    }

    private boolean isEmpty() throws IOException {
        return !Files.isDirectory(target) || PathUtils.isEmptyDirectory(target);
    }
}
