package dev.coffer.client.browse;

import dev.coffer.client.command.ClientCommand;
import dev.coffer.client.command.Exit;
import dev.coffer.client.screen.Figures;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "snapshots", header = "List the snapshots of a job, or of all jobs, newest first.")
public final class SnapshotsCommand extends ClientCommand {
    private static final String ROW = "%-32s  %-19s  %9s  %9s  %s";

    @Parameters(arity = "0..1", paramLabel = "JOB", description = "Else all that the token may see.")
    @Nullable
    String job;

    @Option(
            names = "--label",
            paramLabel = "KEY=VALUE",
            order = 1,
            description = "Only those with this label. May be repeated.")
    List<String> labels = new ArrayList<>();

    @Option(
            names = {"-n", "--last"},
            paramLabel = "COUNT",
            order = 2,
            description = "Only so many of each job.")
    long last = Long.MAX_VALUE;

    @Option(names = "--trash", order = 3, description = "List the trash instead.")
    boolean trash;

    @Override
    public Integer call() {
        if (last < 1) {
            throw wrongUsage("--last must be 1 or more.");
        }
        List<String> jobs = job != null
                ? List.of(job)
                : server().get("jobs")
                        .items()
                        .map(found -> found.path("name").asString())
                        .toList();
        screen().heading(ROW.formatted("ID", "TIME", "SIZE", "FILES", "JOB"));
        for (String name : jobs) {
            server().get("jobs", name, "snapshots")
                    .queries("label", labels)
                    .query("trashed", trash)
                    .items()
                    .limit(last)
                    .forEach(snapshot -> screen().show(snapshot, () -> describe(snapshot)));
        }
        return Exit.DONE;
    }

    private static String describe(JsonNode snapshot) {
        StringBuilder notes = new StringBuilder(snapshot.path("job").asString());
        notes.append(snapshot.path("partial").asBoolean() ? "  (partial)" : "")
                .append(snapshot.has("hold") ? "  (held)" : "");
        snapshot.path("labels")
                .forEachEntry((key, value) ->
                        notes.append("  ").append(key).append('=').append(value.asString()));
        return ROW.formatted(
                snapshot.path("id").asString(),
                Figures.time(snapshot.path("time")),
                Figures.bytes(snapshot.path("size").asLong()),
                snapshot.path("files").asLong(),
                notes);
    }
}
