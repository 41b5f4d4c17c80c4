package dev.coffer.client.restore;

import dev.coffer.client.api.RemoteSnapshot;
import dev.coffer.client.command.ClientCommand;
import dev.coffer.client.command.Exit;
import dev.coffer.client.command.SnapshotChoice;
import dev.coffer.client.screen.ProgressLine;
import dev.coffer.client.screen.Screen;
import dev.coffer.error.InvalidInputException;
import dev.coffer.restore.FileRestore;
import dev.coffer.tree.SafeText;
import dev.coffer.tree.Selection;
import dev.coffer.tree.Span;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "cat",
        header = "Write one file of a snapshot to standard output.",
        footer = "%n  coffer cat shop | psql restored")
public final class CatCommand extends ClientCommand {
    @Mixin
    SnapshotChoice choice = new SnapshotChoice();

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "PATH",
            description = "The file. Not needed if the snapshot has only one.")
    String path = "";

    @Override
    public Integer call() {
        RemoteSnapshot snapshot = new RemoteSnapshot(server(), choice.get(server(), "tree"));
        Span file = snapshot.tree()
                .onlyFile(new Selection(List.of(SafeText.toPath(path))))
                .orElseThrow(
                        () -> new InvalidInputException("This is not one file. Name one, or use `coffer restore`."));
        // The bar would mix with the file on one terminal.
        try (ProgressLine unused = new ProgressLine(
                Screen.isTerminal("output") ? new Screen(false, true) : screen(),
                snapshot::fetchedBytes,
                file::length)) {
            FileRestore.copy(snapshot, file, 0, file.length(), screen().bytes());
        } catch (IOException e) {
            throw screen().closed(e);
        }
        return Exit.DONE;
    }
}
