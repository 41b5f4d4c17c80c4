package dev.coffer.server.source;

import dev.coffer.encoding.Spelling;
import dev.coffer.server.program.Program;
import dev.coffer.server.setup.SourceSettings;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The operator's commands. A job gives only a name. */
record Commands(Map<String, SourceSettings.Command> byName) {
    Program onServer(String field, @Nullable String name) {
        SourceSettings.Command command = find(field, name);
        if (command.run().isEmpty()) {
            throw Field.refusal(field, "names a command for SSH sources, which does not run on the server.");
        }
        return new Program(command.run(), command.environment(), command.secrets());
    }

    SourceSettings.Command overSsh(String field, String name) {
        SourceSettings.Command command = find(field, name);
        if (command.ssh().isEmpty()) {
            throw Field.refusal(field, "names a command for the server, which does not run over SSH.");
        }
        return command;
    }

    private SourceSettings.Command find(String field, @Nullable String value) {
        String name = Field.line(field, value);
        SourceSettings.Command command = byName.get(name);
        if (command == null) {
            throw Field.refusal(
                    field,
                    "is %s, which is not a name under coffer.sources.commands. The server's operator can add it there."
                            .formatted(Spelling.quote(name)));
        }
        return command;
    }
}
