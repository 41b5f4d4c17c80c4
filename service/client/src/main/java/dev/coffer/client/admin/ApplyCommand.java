package dev.coffer.client.admin;

import dev.coffer.client.api.Refused;
import dev.coffer.client.command.ClientCommand;
import dev.coffer.client.command.Exit;
import dev.coffer.encoding.Json;
import dev.coffer.encoding.Spelling;
import dev.coffer.encoding.YamlFile;
import dev.coffer.error.InvalidInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.error.YAMLException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "apply",
        header = "Make the jobs on the server match a YAML file.",
        description =
                "The file has `jobs:` and `job-defaults:`, as coffer.yaml does. Nothing changes unless the server accepts all of it. Jobs that it does not name stay as they are.%n")
public final class ApplyCommand extends ClientCommand {
    /** Defaults first, so that no job runs without them. */
    private static final List<String> SECTIONS = List.of("job-defaults", "jobs");

    @Parameters(paramLabel = "FILE", description = "The YAML file.")
    Path file = Path.of("");

    @Option(names = "--dry-run", order = 1, description = "Only tell what would change.")
    boolean dryRun;

    /** What is printed of one job or pattern. */
    record Outcome(String section, String name, String action, List<String> changed) {}

    private record Step(Outcome outcome, JsonNode settings) {}

    @Override
    public Integer call() {
        JsonNode root = read();
        List<Step> steps = new ArrayList<>();
        SECTIONS.forEach(section ->
                root.path(section).forEachEntry((name, settings) -> steps.add(plan(section, name, settings))));
        if (steps.isEmpty()) {
            throw new InvalidInputException(file + " names no jobs. Put them under `jobs:`.");
        }
        for (Step step : steps) {
            Outcome outcome = step.outcome();
            if (!dryRun && !outcome.action().equals("keep")) {
                server().request("PUT", outcome.section(), outcome.name())
                        .json(step.settings())
                        .send();
            }
            screen().summary(
                            outcome,
                            () -> "%-6s  %s/%s  %s"
                                    .formatted(
                                            outcome.action(),
                                            outcome.section(),
                                            outcome.name(),
                                            String.join(", ", outcome.changed()))
                                    .strip());
        }
        if (dryRun) {
            screen().notice("This was a dry run: nothing has changed.");
        }
        return Exit.DONE;
    }

    private JsonNode read() {
        if (!Files.exists(file)) {
            throw new InvalidInputException(file + " does not exist.");
        }
        try {
            JsonNode root = YamlFile.read(file);
            root.forEachEntry((section, entries) -> {
                if (!SECTIONS.contains(section) || !(entries.isObject() || YamlFile.isBlank(entries))) {
                    throw new InvalidInputException(
                            "%s may have only `jobs:` and `job-defaults:`, each mapping names to settings. %s is not that."
                                    .formatted(file, Spelling.quote(section)));
                }
            });
            return root;
        } catch (YAMLException e) {
            throw new InvalidInputException(YamlFile.explain(file, e), e);
        }
    }

    private Step plan(String section, String name, JsonNode given) {
        try {
            JsonNode settings = YamlFile.isBlank(given) ? Json.toTree(Map.of()) : YamlFile.withVariables(given);
            JsonNode preview =
                    server().post(section, name, "preview").json(settings).send();
            List<String> changed = preview.path("changed")
                    .valueStream()
                    .map(JsonNode::asString)
                    .toList();
            return new Step(
                    new Outcome(
                            section,
                            name,
                            !preview.path("exists").asBoolean() ? "create" : changed.isEmpty() ? "keep" : "change",
                            changed),
                    settings);
        } catch (Refused | InvalidInputException e) {
            screen().say("In %s, under %s, %s is refused. Nothing has changed."
                    .formatted(file, section, Spelling.quote(name)));
            throw e;
        }
    }
}
