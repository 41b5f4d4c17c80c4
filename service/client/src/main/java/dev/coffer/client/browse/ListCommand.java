package dev.coffer.client.browse;

import dev.coffer.client.command.ClientCommand;
import dev.coffer.client.command.Exit;
import dev.coffer.client.command.SnapshotChoice;
import dev.coffer.tree.SafeText;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "ls", header = "List a folder of a snapshot.")
public final class ListCommand extends ClientCommand {
    @Mixin
    SnapshotChoice choice = new SnapshotChoice();

    @Parameters(index = "1", arity = "0..1", paramLabel = "PATH", description = "Else its top.")
    String path = "";

    @Option(
            names = {"-l", "--long"},
            order = 1,
            description = "Show modes, owners, sizes and times.")
    boolean inFull;

    @Option(
            names = {"-R", "--recursive"},
            order = 2,
            description = "List all that is under it.")
    boolean recursive;

    @Override
    public Integer call() {
        list(choice.resolve(server()), SafeText.toPath(path).toString());
        return Exit.DONE;
    }

    private void list(String snapshot, String folder) {
        server().get("jobs", choice.job, "snapshots", snapshot, "entries")
                .query("path", folder)
                .items()
                .forEach(entry -> {
                    screen().show(entry, () -> inFull ? Entries.inFull(entry) : Entries.path(entry));
                    if (recursive && Entries.isFolder(entry)) {
                        list(snapshot, entry.path("path").asString());
                    }
                });
    }
}
