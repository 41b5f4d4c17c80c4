package dev.coffer.server.program;

import dev.coffer.server.task.Run;
import dev.coffer.server.task.WorkFailure;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A program and how to call it. It gets none of the server's environment but what finds programs and sets the locale.
 *
 * @param secrets texts to blot out of what it prints
 */
public record Program(List<String> command, Map<String, String> environment, List<String> secrets) {
    private static final List<String> INHERITED = List.of("PATH", "LANG", "LC_ALL", "TZ", "TMPDIR", "SystemRoot");

    public static Program of(List<String> command) {
        return new Program(List.copyOf(command), Map.of(), List.of());
    }

    public Program with(String variable, String value) {
        Map<String, String> more = new HashMap<>(environment);
        more.put(variable, value);
        return new Program(command, more, secrets);
    }

    public Program withSecret(String variable, String value) {
        return new Program(
                command,
                with(variable, value).environment(),
                Stream.concat(secrets.stream(), Stream.of(value)).toList());
    }

    /** Its standard error goes to the run's log. Cancelling the run kills it. */
    public Child start(Run run) {
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().retainAll(INHERITED);
        builder.environment().putAll(environment);
        try {
            return new Child(builder.start(), toString(), new Printout(run, secrets), run);
        } catch (IOException e) {
            throw new WorkFailure(
                    "%s could not be started. Is it installed, and on the server's PATH? %s"
                            .formatted(this, e.getMessage()),
                    e);
        }
    }

    /** Its name alone, which is safe to log. */
    @Override
    public String toString() {
        return command.getFirst();
    }
}
