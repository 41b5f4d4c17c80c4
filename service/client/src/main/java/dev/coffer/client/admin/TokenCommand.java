package dev.coffer.client.admin;

import dev.coffer.client.command.ClientCommand;
import dev.coffer.client.command.Exit;
import dev.coffer.client.screen.Figures;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "token",
        header = "Create, list and revoke tokens.",
        subcommands = {TokenCommand.Create.class, TokenCommand.ListAll.class, TokenCommand.Revoke.class})
public final class TokenCommand {
    @Command(
            name = "create",
            header = "Make a token, and print it. It is never shown again.",
            footer = "%n  coffer token create ci --scope append --job 'db-*'")
    static final class Create extends ClientCommand {
        @Parameters(paramLabel = "NAME", description = "Who or what it is for.")
        String name = "";

        @Option(
                names = "--scope",
                required = true,
                split = ",",
                paramLabel = "SCOPE",
                order = 1,
                description = "append, read, monitor or admin.")
        List<String> scopes = new ArrayList<>();

        @Option(
                names = "--job",
                paramLabel = "PATTERN",
                order = 2,
                description = "Only for these jobs, such as 'db-*'. May be repeated.")
        @Nullable
        List<String> jobs;

        @Option(names = "--expires-in", paramLabel = "TIME", order = 3, description = "Such as 12h or 90d. Else never.")
        @Nullable
        Duration life;

        record Wanted(
                String name,
                List<String> scopes,
                @Nullable List<String> jobs,
                @Nullable Instant expiresAt) {}

        @Override
        public Integer call() {
            JsonNode token = server().post("tokens")
                    .json(new Wanted(
                            name,
                            scopes,
                            jobs,
                            life == null ? null : Instant.now().plus(life)))
                    .once()
                    .send();
            screen().show(token, () -> token.path("token").asString());
            return Exit.DONE;
        }
    }

    @Command(name = "list", header = "List the tokens.")
    static final class ListAll extends ClientCommand {
        private static final String ROW = "%-32s  %-19s  %-19s  %-14s  %s";

        @Override
        public Integer call() {
            screen().heading(ROW.formatted("ID", "LAST USED", "EXPIRES", "SCOPES", "NAME: JOBS"));
            server().get("tokens")
                    .items()
                    .forEach(token -> screen().show(
                                    token,
                                    () -> ROW.formatted(
                                            token.path("id").asString(),
                                            Figures.time(token.path("lastUsedAt")),
                                            token.has("revokedAt") ? "revoked" : Figures.time(token.path("expiresAt")),
                                            joined(token.path("scopes")),
                                            token.path("name").asString() + ": " + joined(token.path("jobs")))));
            return Exit.DONE;
        }

        private static String joined(JsonNode words) {
            return words.valueStream().map(JsonNode::asString).collect(Collectors.joining(","));
        }
    }

    @Command(name = "revoke", header = "End a token at once.")
    static final class Revoke extends ClientCommand {
        @Parameters(paramLabel = "ID", description = "As `coffer token list` shows it.")
        String id = "";

        @Override
        public Integer call() {
            server().request("DELETE", "tokens", id).exchange();
            screen().summary(Map.of("id", id), () -> "Token " + id + " is revoked.");
            return Exit.DONE;
        }
    }
}
