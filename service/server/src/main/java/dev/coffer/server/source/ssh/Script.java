package dev.coffer.server.source.ssh;

import dev.coffer.encoding.Spelling;
import dev.coffer.server.setup.SourceSettings;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a host is asked to run. SSH always hands its command to a shell, so that text is only ours and the operator's.
 * A job's text, and secrets, go to the standard input as lines, up to an empty one.
 *
 * @param name what to call it in a message
 * @param changedStatus the exit status that means success, with files that changed on the way
 */
public record Script(String name, String command, List<String> lines, List<String> secrets, OptionalInt changedStatus) {
    private static final int CHANGED = 101;

    /** sshd leaves a silent program running when its client goes. The input stays open until then, and this waits for it. */
    private static final String WATCH = """
            exec 3<&0 </dev/null; (read -r line <&3; kill -s TERM -- -$$) >/dev/null 2>&1 & \
            watcher=$!; exec 3<&-; trap "kill $watcher" EXIT; \
            """;

    private static final String ENTER = "IFS= read -r folder && cd \"$folder\" || exit 2; ";

    /** Only with GNU tar does 1 mean no more than that files changed. */
    private static final String TAR = ENTER + """
            while IFS= read -r line && [ -n "$line" ]; do set -- "$@" "--exclude=$line"; done; \
            export LC_ALL=C; \
            """ + WATCH + """
            case $(tar --version 2>&1) in \
            *"GNU tar"*) tar -c -f - --format=posix --sparse --xattrs --acls "$@" .; status=$?; [ $status = 1 ] && exit %d; exit $status;; \
            *) tar -c -f - "$@" .;; \
            esac\
            """.formatted(CHANGED);

    private static final String LOOK =
            ENTER + "command -v tar || { echo tar is not installed. >&2; exit 2; }; ls -d ./.";

    private static final String COMMAND =
            "while IFS= read -r line && [ -n \"$line\" ]; do export \"$line\"; done; " + WATCH + "\"$@\"";

    public static Script tarOf(String folder, List<String> excludes) {
        return new Script(
                "tar",
                shell(TAR, List.of()),
                Stream.concat(Stream.of(folder), excludes.stream()).toList(),
                List.of(),
                OptionalInt.of(CHANGED));
    }

    public static Script lookAt(String folder) {
        return new Script("sh", shell(LOOK, List.of()), List.of(folder), List.of(), OptionalInt.empty());
    }

    public static Script of(SourceSettings.Command command) {
        return new Script(
                command.ssh().getFirst(),
                shell(COMMAND, command.ssh()),
                command.environment().entrySet().stream()
                        .map(variable -> variable.getKey() + "=" + variable.getValue())
                        .toList(),
                command.secrets(),
                OptionalInt.empty());
    }

    byte[] input() {
        return Spelling.toBytes(lines.stream().map(line -> line + "\n").collect(Collectors.joining()) + "\n")
                .toByteArray();
    }

    @Override
    public String toString() {
        return name;
    }

    /** The user's own shell may be of any kind, so it only starts sh. */
    private static String shell(String script, List<String> arguments) {
        return Stream.concat(Stream.of(script, "sh"), arguments.stream())
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" ", "exec sh -c ", ""));
    }
}
