package dev.coffer.server.source;

import dev.coffer.server.api.CommandSourceJson;
import dev.coffer.server.program.Program;
import dev.coffer.server.task.Run;
import dev.coffer.server.task.WorkFailure;
import dev.coffer.tree.EntryName;
import org.jspecify.annotations.Nullable;

/** The output of one of the operator's commands. */
final class CommandSource implements Source {
    private final Program program;
    private final @Nullable EntryName name;
    private final boolean allowEmpty;
    private final boolean unpack;

    CommandSource(CommandSourceJson json, Commands commands) {
        program = commands.onServer("source.command", json.getCommand());
        name = Field.fileName(json.getName());
        allowEmpty = Boolean.TRUE.equals(json.getAllowEmpty());
        unpack = Boolean.TRUE.equals(json.getUnpack());
        if (unpack && name != null) {
            throw Field.refusal("source.name", "does not go with unpack, since a tar names its own files.");
        }
    }

    @Override
    public Intake.Pulled pull(Intake intake) {
        return intake.outputOf(
                program.with("COFFER_JOB", intake.job().name()), "", intake.options(name, allowEmpty, unpack));
    }

    @Override
    public String test(Run run) {
        if (!program.isInstalled()) {
            throw new WorkFailure(program + " is not a program that the server can find and run.");
        }
        return program + " is installed. It was not run.";
    }
}
