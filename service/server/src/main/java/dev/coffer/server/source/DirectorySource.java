package dev.coffer.server.source;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.files.AllowedPaths;
import dev.coffer.files.FileException;
import dev.coffer.files.Folder;
import dev.coffer.repository.ChunkReader;
import dev.coffer.repository.Repository;
import dev.coffer.scan.DirectoryScan;
import dev.coffer.scan.ScanOptions;
import dev.coffer.scan.ScanTarget;
import dev.coffer.server.api.DirectorySourceJson;
import dev.coffer.server.task.Run;
import dev.coffer.server.task.WorkFailure;
import dev.coffer.tree.TreeWriter;
import java.util.List;

/** A folder on the server. */
final class DirectorySource implements Source {
    private final DirectorySourceJson json;
    private final AllowedPaths allowed;
    private final String path;

    DirectorySource(DirectorySourceJson json, AllowedPaths allowed) {
        this.json = json;
        this.allowed = allowed;
        this.path = Field.allowedPath("source.path", json.getPath(), allowed);
        var unused = options();
    }

    @Override
    public Intake.Pulled pull(Intake intake) {
        Repository repository = intake.repository();
        try (ChunkReader reader = repository.newReader()) {
            TreeWriter.Top top = DirectoryScan.run(
                    new ScanTarget(
                            intake.backup().writer(),
                            reader,
                            repository.fileCache(intake.job().id()),
                            repository.scratch()),
                    allowed,
                    path,
                    options().with(intake.readAll(), intake.backup().excluded()),
                    intake.run().progress());
            return new Intake.Pulled(top, null, List.of(), path);
        }
    }

    @Override
    public String test(Run run) {
        try (Folder folder = allowed.open(path)) {
            folder.list((name, directory) -> false);
            return "The folder can be read.";
        } catch (FileException e) {
            throw new WorkFailure("The folder cannot be listed. " + e.getMessage(), e);
        }
    }

    private ScanOptions options() {
        return new ScanOptions(
                requireNonNullElse(json.getExcludes(), List.of()),
                requireNonNullElse(json.getExcludeFiles(), List.of()),
                requireNonNullElse(json.getExcludeIfPresent(), List.of()),
                json.getOneFileSystem(),
                json.getIgnoreInodes(),
                false,
                json.getAllowEmpty());
    }
}
