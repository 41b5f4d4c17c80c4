package dev.coffer.concurrent;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.commons.lang3.SystemUtils;

/**
 * A program whose output ends only when all that it has started have closed it, as in a shell's pipe. On UNIX, Java cuts a
 * child's output off as the child exits, which looks like a clean end. So the output comes through {@code cat}.
 *
 * @param relay the program itself on Windows
 */
public record Piped(Process program, Process relay) {
    public static Piped start(ProcessBuilder builder) throws IOException {
        List<Process> all = ProcessBuilder.startPipeline(
                SystemUtils.IS_OS_WINDOWS
                        ? List.of(builder)
                        : List.of(builder, new ProcessBuilder("cat").redirectError(ProcessBuilder.Redirect.DISCARD)));
        return new Piped(all.getFirst(), all.getLast());
    }

    /** With no relay, for a program that may leave a daemon behind. */
    public static Piped alone(Process program) {
        return new Piped(program, program);
    }

    public InputStream output() {
        return relay.getInputStream();
    }

    /** Zero only if both have succeeded. */
    public int awaitExit() {
        int status = program.onExit().join().exitValue();
        return status != 0 ? status : relay.onExit().join().exitValue();
    }

    public void kill() {
        List<ProcessHandle> descendants = program.descendants().toList();
        program.toHandle().destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
        relay.toHandle().destroyForcibly();
    }
}
