package dev.coffer.client.command;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.client.api.Request;
import dev.coffer.client.api.Server;
import dev.coffer.client.screen.Figures;
import dev.coffer.snapshot.FolderName;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A job, and which of its snapshots is meant. */
public final class SnapshotChoice {
    @Parameters(index = "0", paramLabel = "JOB", description = "The job's name.")
    public String job = "";

    @Option(
            names = {"-s", "--snapshot"},
            paramLabel = "ID",
            order = 50,
            description = "The snapshot. Else the latest.")
    @Nullable
    String snapshot;

    @Option(
            names = "--at",
            paramLabel = "TIME",
            order = 51,
            description = "The latest up to a time, such as 2030-01-31 or 2030-01-31T18:00.")
    @Nullable
    String at;

    @Option(
            names = "--label",
            paramLabel = "KEY=VALUE",
            order = 52,
            description = "The latest with this label. May be repeated.")
    List<String> labels = new ArrayList<>();

    public Request get(Server server, String... route) {
        return server.get(ArrayUtils.addAll(
                        new String[] {"jobs", job, "snapshots", requireNonNullElse(snapshot, FolderName.LATEST)},
                        route))
                .query("at", at == null ? null : Figures.parseTime(at))
                .queries("label", labels);
    }

    public boolean isLeftOpen() {
        return snapshot == null && at == null && labels.isEmpty();
    }

    /** The id, for requests that must be about one snapshot though a new one comes between them. */
    public String resolve(Server server) {
        return get(server).send().path("id").asString();
    }
}
