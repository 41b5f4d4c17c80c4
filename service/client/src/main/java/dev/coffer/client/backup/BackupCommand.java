package dev.coffer.client.backup;

import static java.util.Objects.requireNonNullElseGet;

import dev.coffer.client.command.ClientCommand;
import dev.coffer.client.command.Exit;
import dev.coffer.client.screen.Figures;
import dev.coffer.client.screen.ProgressLine;
import dev.coffer.progress.Progress;
import dev.coffer.snapshot.Labels;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "backup",
        header = "Back up folders and files, a command's output, or standard input.",
        customSynopsis = {
            "coffer backup [OPTIONS] JOB PATH...",
            "       coffer backup [OPTIONS] JOB --name NAME -- COMMAND...",
            "       coffer backup [OPTIONS] JOB [--name NAME] -"
        },
        description = {
            "One folder becomes the top of the snapshot. Several paths keep their places under the folder that holds them all.",
            "A command's output becomes a snapshot only if the command exits with 0.%n"
        })
public final class BackupCommand extends ClientCommand {
    @Parameters(index = "0", paramLabel = "JOB", description = "The job's name. Its first backup makes it.")
    String job = "";

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "PATH", description = "What to back up.")
    List<String> sources = new ArrayList<>();

    @Option(
            names = "--label",
            paramLabel = "KEY=VALUE",
            order = 1,
            description = "A note on the snapshot. May be repeated.")
    List<String> labels = new ArrayList<>();

    @Option(names = "--allow-empty", order = 2, description = "Accept a folder or an output with nothing in it.")
    boolean allowEmpty;

    @CommandLine.ArgGroup(validate = false, heading = "%nFor paths:%n")
    @Nullable
    PathOptions forPaths;

    @CommandLine.ArgGroup(validate = false, heading = "%nFor a command or standard input:%n")
    @Nullable
    StreamOptions forStream;

    @Override
    public Integer call() throws IOException {
        Labels checked = Labels.parse(labels);
        boolean readsInput = sources.equals(List.of("-"));
        if (forStream == null && !readsInput) {
            return backUpPaths(checked);
        }
        if (forPaths != null) {
            throw wrongUsage("The options for paths go with neither a command nor standard input.");
        }
        // Else a mistaken --name would have a path run as a program.
        List<String> typed = spec().root().commandLine().getParseResult().originalArgs();
        if (!readsInput && typed.indexOf("--") != typed.size() - sources.size() - 1) {
            throw wrongUsage("The options for a stream are for `-`, or for a command after `--`.");
        }
        return backUpStream(readsInput ? List.of() : sources);
    }

    private int backUpPaths(Labels checked) {
        Roots roots = Roots.of(sources);
        if (!allowEmpty) {
            roots.refuseAnyEmpty();
        }
        PathOptions options = requireNonNullElseGet(forPaths, PathOptions::new);
        PathBackup backup = new PathBackup(session(), job, roots, options.toScanOptions(roots, allowEmpty), checked);
        LongSupplier total = screen().showsProgress() ? roots.measure() : () -> 0;
        ObjectNode snapshot = withProgress(backup::bytesDone, total, backup::run);
        Progress scan = backup.progress();
        screen().tell(scan.problems(), scan.notices());
        snapshot.putPOJO("progress", scan.counts())
                .putPOJO("leftOut", scan.problems())
                .putPOJO("notices", scan.notices());
        return finish(snapshot, "read " + Figures.count(scan.counts().getOrDefault("filesRead", 0L), "file") + " and ");
    }

    private int backUpStream(List<String> command) {
        StreamOptions options = requireNonNullElseGet(forStream, StreamOptions::new);
        StreamBackup backup = new StreamBackup(
                session(),
                job,
                options.addTo(server().post("jobs", job, "uploads"))
                        .queries("label", labels)
                        .query("allowEmpty", allowEmpty));
        ObjectNode snapshot = withProgress(
                backup::bytesDone, () -> 0, () -> command.isEmpty() ? backup.ofInput() : backup.ofCommand(command));
        snapshot.path("hints").forEach(hint -> screen().notice(hint.asString()));
        return finish(snapshot, "");
    }

    private ObjectNode withProgress(LongSupplier done, LongSupplier total, Supplier<JsonNode> work) {
        try (ProgressLine line = new ProgressLine(screen(), done, total)) {
            return ((ObjectNode) work.get())
                    .put("sentBytes", server().sentBytes())
                    .put("durationSeconds", line.elapsed().toMillis() / 1000.0);
        }
    }

    private int finish(JsonNode snapshot, String alsoDone) {
        boolean partial = snapshot.path("partial").asBoolean();
        screen().summary(
                        snapshot,
                        () -> "%s %s has %s, %s. It %ssent %s."
                                .formatted(
                                        partial ? "Partial snapshot" : "Snapshot",
                                        snapshot.path("id").asString(),
                                        Figures.count(snapshot.path("files").asLong(), "file"),
                                        Figures.bytes(snapshot.path("size").asLong()),
                                        alsoDone,
                                        Figures.bytes(server().sentBytes())));
        return partial ? Exit.PARTIAL : Exit.DONE;
    }
}
