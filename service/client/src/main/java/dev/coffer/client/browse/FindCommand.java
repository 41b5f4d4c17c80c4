package dev.coffer.client.browse;

import dev.coffer.client.api.Request;
import dev.coffer.client.command.ClientCommand;
import dev.coffer.client.command.Exit;
import dev.coffer.client.screen.Figures;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "find",
        header = "Find files by name in all snapshots.",
        description = "Each version comes once, with the newest snapshot that has it.%n")
public final class FindCommand extends ClientCommand {
    private static final String ROW = "%-32s  %-19s  %9s  %s";

    @Parameters(
            arity = "1..2",
            paramLabel = "[JOB] NAME",
            hideParamSyntax = true,
            description =
                    "A part of a name, or a pattern such as '*.conf'. With no job, all that the token may read are searched.")
    List<String> words = new ArrayList<>();

    @Override
    public Integer call() {
        Request search = words.size() == 1 ? server().get("search") : server().get("jobs", words.getFirst(), "search");
        screen().heading(ROW.formatted("SNAPSHOT", "MODIFIED", "SIZE", "JOB: PATH"));
        search.query("name", words.getLast())
                .items()
                .forEach(found -> screen().show(
                                found,
                                () -> ROW.formatted(
                                        found.path("snapshot").asString(),
                                        Figures.time(found.at("/entry/modified")),
                                        Figures.bytes(found.at("/entry/size").asLong()),
                                        found.path("job").asString() + ": " + Entries.path(found.path("entry")))));
        return Exit.DONE;
    }
}
