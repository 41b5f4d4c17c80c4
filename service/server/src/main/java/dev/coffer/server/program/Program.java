package dev.coffer.server.program;

import dev.coffer.concurrent.Piped;
import dev.coffer.server.task.Run;
import dev.coffer.server.task.WorkFailure;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Arrays;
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
    private static final List<String> INHERITED =
            List.of("PATH", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "TMPDIR", "SystemRoot");

    /** A path at which there can be no file, for a program that would otherwise look in the user's home. */
    public static final String NO_FILE = "/dev/null/none";

    public static Program of(List<String> command) {
        return new Program(List.copyOf(command), Map.of(), List.of());
    }

    public Program withArguments(List<String> more) {
        return new Program(Stream.concat(command.stream(), more.stream()).toList(), environment, secrets);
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

    public boolean isInstalled() {
        String name = command.getFirst();
        Stream<File> places = name.contains(File.separator)
                ? Stream.of(new File(name))
                : Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                        .map(folder -> new File(folder, name));
        return places.anyMatch(file -> file.isFile() && file.canExecute());
    }

    /** Its standard error goes to the run's log. Cancelling the run kills it. */
    public Child start(Run run) {
        return start(run, false);
    }

    /** For a program whose output is kept, which must include what its children write after it has exited. */
    public Child startForOutput(Run run) {
        return start(run, true);
    }

    private Child start(Run run, boolean allOutput) {
        checkEncodable();
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().retainAll(INHERITED);
        builder.environment().putAll(environment);
        try {
            return new Child(
                    allOutput ? Piped.start(builder) : Piped.alone(builder.start()),
                    toString(),
                    new Printout(run, secrets),
                    run);
        } catch (IOException e) {
            throw new WorkFailure(
                    "%s could not be started. Is it installed, and on the server's PATH? %s"
                            .formatted(this, e.getMessage()),
                    e);
        }
    }

    /** Java would put a question mark for each character that the locale lacks, and so name something else. */
    private void checkEncodable() {
        Charset charset = Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8"));
        if (!Stream.concat(command.stream(), environment.values().stream()).allMatch(charset.newEncoder()::canEncode)) {
            throw new WorkFailure(
                    "A name or password for %s cannot be written in the server's locale, which has %s. Start the server with LC_ALL=C.UTF-8."
                            .formatted(this, charset));
        }
    }

    /** Its name alone, which is safe to log. */
    @Override
    public String toString() {
        return command.getFirst();
    }
}
