package dev.coffer.client.browse;

import dev.coffer.client.command.ClientCommand;
import dev.coffer.client.command.Exit;
import dev.coffer.snapshot.FolderName;
import dev.coffer.tree.SafeText;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "diff",
        header = "List what has changed from one snapshot to another.",
        description = "+ is added, - removed, M modified, and m has other metadata.%n")
public final class DiffCommand extends ClientCommand {
    private static final Map<String, String> SIGNS =
            Map.of("added", "+", "removed", "-", "modified", "M", "metadata", "m");

    @Parameters(index = "0", paramLabel = "JOB", description = "The job's name.")
    String job = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "FROM",
            description = "A snapshot's id. Else the one before TO.")
    @Nullable
    String from;

    @Parameters(index = "2", arity = "0..1", paramLabel = "TO", description = "A snapshot's id. Else the latest.")
    String to = FolderName.LATEST;

    @Option(names = "--path", paramLabel = "PATH", order = 1, description = "Only this file or folder.")
    String path = "";

    @Override
    public Integer call() {
        // By its id, since a new snapshot may come between two pages.
        String id = server().get("jobs", job, "snapshots", to).send().path("id").asString();
        server().get("jobs", job, "snapshots", id, "diff")
                .query("from", from)
                .query("path", SafeText.toPath(path))
                .items()
                .forEach(change -> screen().show(
                                change,
                                () -> SIGNS.getOrDefault(change.path("change").asString(), "?") + " "
                                        + Entries.path(change.path(change.has("after") ? "after" : "before"))));
        return Exit.DONE;
    }
}
