package dev.coffer.server.recover;

import static java.util.Objects.requireNonNull;

import dev.coffer.error.InvalidInputException;
import dev.coffer.files.AllowedPaths;
import dev.coffer.progress.Progress;
import dev.coffer.repository.ChunkReader;
import dev.coffer.restore.FileRestore;
import dev.coffer.restore.FolderRestore;
import dev.coffer.restore.Overwrite;
import dev.coffer.restore.RestoreOptions;
import dev.coffer.restore.TarRestore;
import dev.coffer.restore.Thawing;
import dev.coffer.tree.SafeText;
import dev.coffer.tree.Selection;
import dev.coffer.tree.Span;
import dev.coffer.tree.Tree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "restore", description = "Restore one file or a tar, to standard output or a file; or all to a folder.")
final class Restore extends SnapshotCommand {
    @Option(names = "--path", paramLabel = "PATH", description = "Only this file or folder. May be repeated.")
    List<String> paths = new ArrayList<>();

    @Option(
            names = "--to",
            paramLabel = "FOLDER",
            description = "Put each entry at its path in this folder, with its metadata.")
    @Nullable
    Path folder;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write to this file, which appears only once it is whole.")
    @Nullable
    Path output;

    @Option(names = "--tar", description = "Write a tar.")
    boolean tar;

    @Option(names = "--overwrite", description = "Replace files that exist.")
    boolean overwrite;

    @Option(names = "--salvage", description = "With --to: write what is left of damaged files too.")
    boolean salvage;

    @Spec
    @Nullable
    CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        if (folder != null && (tar || output != null)) {
            throw wrongUsage("--to goes with neither --tar nor --output.");
        }
        if (folder == null && salvage) {
            throw wrongUsage("--salvage needs --to.");
        }
        if (folder == null && output == null && Terminal.getsTheOutput()) {
            throw wrongUsage("A backup's bytes can upset a terminal. Give --to or --output, or redirect the output.");
        }
        return super.call();
    }

    @Override
    boolean run(Session session, ChunkReader reader, Tree tree) throws IOException {
        Selection selection = new Selection(paths.stream().map(SafeText::toPath).toList());
        Thawing.requireReady(session.repository, reader, tree, selection);
        if (folder != null) {
            return toFolder(session, reader, tree, selection, folder);
        }
        Output.Content content;
        if (tar) {
            TarRestore.leftOut(tree.totals(selection))
                    .ifPresent(what -> Recover.say("Left out of the tar: " + what + "."));
            content = out -> TarRestore.write(reader, tree, selection, session.repository.scratch(), out);
        } else {
            Span file = tree.onlyFile(selection)
                    .orElseThrow(() -> new InvalidInputException(
                            "This is not one file. Name one with --path, or give --tar or --to."));
            content = out -> FileRestore.copy(reader, file, 0, file.length(), out);
        }
        if (output == null) {
            Output.toStream(content, session.out, session.progress);
        } else {
            Output.toFile(content, Output.outside(storeFolders, output), overwrite, session.progress);
        }
        return true;
    }

    private boolean toFolder(Session session, ChunkReader reader, Tree tree, Selection selection, Path given)
            throws IOException {
        Path target = Output.outside(storeFolders, given);
        Progress progress = session.progress;
        FolderRestore.run(
                reader,
                tree,
                selection,
                session.repository.scratch(),
                new AllowedPaths(List.of(target.getRoot()), storeFolders, "--to"),
                target.toString(),
                new RestoreOptions(overwrite ? Overwrite.ALWAYS : Overwrite.NEVER, false, salvage),
                progress);
        tell(progress.notices());
        tell(progress.problems());
        Map<String, Long> counts = progress.counts();
        long skipped = counts.getOrDefault("skipped", 0L);
        Recover.say("Files restored to %s: %d.".formatted(target, counts.getOrDefault("files", 0L) - skipped));
        if (skipped > 0) {
            Recover.say(
                    "Files that were there already, and left as they are: " + skipped + ". --overwrite replaces them.");
        }
        return progress.problems().count() + skipped == 0;
    }

    private static void tell(Progress.Notes notes) {
        notes.first().forEach(note -> Recover.say(note.path() + ": " + note.message()));
        if (notes.count() > notes.first().size()) {
            Recover.say("And " + (notes.count() - notes.first().size()) + " more.");
        }
    }

    private ParameterException wrongUsage(String message) {
        return new ParameterException(requireNonNull(spec).commandLine(), message);
    }
}
