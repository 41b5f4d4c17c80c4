package dev.coffer.server.drill;

import dev.coffer.server.drill.loader.SqliteLoader;
import dev.coffer.server.setup.DrillSettings;
import dev.coffer.server.task.Run;
import dev.coffer.server.task.WorkFailure;
import dev.coffer.store.Disk;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;

/** SQLite, in memory or in the operator's folder. */
final class ScratchSqlite implements ScratchDatabase {
    /** For the longest statement, as bytes and as text. */
    private static final long BASE_HEAP_BYTES = 512 << 20;

    private final @Nullable Path folder;
    private final long maxMemoryBytes;

    ScratchSqlite(DrillSettings.Sqlite settings) {
        this.folder =
                settings.folder() == null ? null : Path.of(settings.folder()).toAbsolutePath();
        this.maxMemoryBytes = settings.maxMemory().bytes();
    }

    @Override
    public void vet(Run run) {
        if (folder != null && !(Files.isDirectory(folder) && Files.isWritable(folder))) {
            throw new WorkFailure("coffer.drills.sqlite.folder must be a folder that the server may write to.");
        }
    }

    @Override
    public void clear(Run run) {
        if (folder == null) {
            return;
        }
        try (DirectoryStream<Path> made = Files.newDirectoryStream(folder, PREFIX + "*")) {
            for (Path path : made) {
                FileSystemUtils.deleteRecursively(path);
            }
        } catch (IOException e) {
            throw Disk.failure("remove a drill's database", folder, e);
        }
    }

    @Override
    public RowCounts load(Dump dump, String name, Run run) {
        String own = folder == null ? "" : makePrivateFolder(folder, name).toString();
        LoaderProcess loader = new LoaderProcess(
                SqliteLoader.class,
                BASE_HEAP_BYTES + 2 * maxMemoryBytes,
                program -> program.with(SqliteLoader.FOLDER, own)
                        .with(SqliteLoader.MAX_MEMORY, Long.toString(maxMemoryBytes))
                        .with(SqliteLoader.IS_FILE, Boolean.toString(dump.kind() == Dump.Kind.SQLITE_FILE))
                        // Each arena of glibc would count as 64 MiB in use.
                        .with("MALLOC_ARENA_MAX", "1"));
        return loader.run(
                run,
                input -> dump.readInto(bytes -> bytes.transferTo(input)),
                "The task's log has the cause. A large database needs room in coffer.drills.sqlite.folder,"
                        + " or a higher coffer.drills.sqlite.max-memory.");
    }

    private static Path makePrivateFolder(Path parent, String name) {
        try {
            return Files.createTempDirectory(parent, name + "_");
        } catch (IOException e) {
            throw Disk.failure("make a drill's database", parent, e);
        }
    }
}
