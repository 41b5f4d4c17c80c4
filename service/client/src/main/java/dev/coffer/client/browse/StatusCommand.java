package dev.coffer.client.browse;

import dev.coffer.client.command.ClientCommand;
import dev.coffer.client.command.Exit;
import dev.coffer.client.screen.Figures;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "status",
        header = "Tell whether all is well.",
        description = "It exits with 1 if something needs attention.%n")
public final class StatusCommand extends ClientCommand {
    private static final String ROW = "%-9s  %-19s  %-19s  %9s  %s";

    @Parameters(arity = "0..1", paramLabel = "JOB", description = "Only this job.")
    @Nullable
    String job;

    @Override
    public Integer call() {
        ObjectNode status =
                (ObjectNode) (job == null ? server().get("status") : server().get("status", "jobs", job)).send();
        List<JsonNode> jobs =
                job == null ? server().get("status", "jobs").items().toList() : List.of(status);
        screen().heading(ROW.formatted("STATE", "LAST SUCCESS", "DEADLINE", "SIZE", "JOB"));
        jobs.forEach(one -> screen().heading(ROW.formatted(
                one.path("ok").asBoolean() ? "ok" : "ATTENTION",
                Figures.time(one.path("lastSuccessAt")),
                Figures.time(one.path("deadline")),
                one.has("size") ? Figures.bytes(one.get("size").asLong()) : "-",
                one.path("job").asString())));
        screen().heading("");
        status.path("findings")
                .forEach(finding -> screen().heading(finding.path("severity").asString() + ": "
                        + (finding.has("job") ? finding.get("job").asString() + ": " : "")
                        + finding.path("detail").asString()));
        boolean ok = status.path("ok").asBoolean();
        screen().summary(
                        job == null ? status.putPOJO("items", jobs) : status,
                        () -> status.path("summary").asString(ok ? "All is well." : "The job needs attention."));
        return ok ? Exit.DONE : Exit.FAILED;
    }
}
