package dev.coffer.server.source;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.files.AllowedPaths;
import dev.coffer.files.FileException;
import dev.coffer.files.Folder;
import dev.coffer.scan.DirectoryScan;
import dev.coffer.scan.ScanOptions;
import dev.coffer.server.api.DirectorySourceJson;
import dev.coffer.server.task.Run;
import dev.coffer.server.task.WorkFailure;
import dev.coffer.tree.PathPatterns;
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
        var unused = options(false, PathPatterns.NONE);
    }

    @Override
    public Intake.Pulled pull(Intake intake) {
        TreeWriter.Top top = DirectoryScan.run(
                intake.repository(),
                intake.backup().writer(),
                intake.job().id(),
                allowed,
                path,
                options(intake.readAll(), intake.backup().excluded()),
                intake.run().progress());
        return new Intake.Pulled(top, null, List.of(), path);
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

    private ScanOptions options(boolean readAll, PathPatterns erased) {
        return new ScanOptions(
                requireNonNullElse(json.getExcludes(), List.of()),
                requireNonNullElse(json.getExcludeFiles(), List.of()),
                requireNonNullElse(json.getExcludeIfPresent(), List.of()),
                json.getOneFileSystem(),
                json.getIgnoreInodes(),
                readAll,
                json.getAllowEmpty(),
                erased);
    }
}
