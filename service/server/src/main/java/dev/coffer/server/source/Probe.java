package dev.coffer.server.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.progress.Progress;
import dev.coffer.server.program.Child;
import dev.coffer.server.program.Output;
import dev.coffer.server.program.Program;
import dev.coffer.server.task.Run;
import dev.coffer.server.task.WorkFailure;
import java.io.IOException;
import java.io.InputStream;

/** Runs the programs of a connection test, and gives the start of what they print. */
final class Probe {
    private static final int MAX_BYTES = 4096;

    private Probe() {}

    static String outputOf(Program program, String input, Run run) {
        return outputOf(program, input, run, MAX_BYTES);
    }

    static String outputOf(Program program, String input, Run run, int maxBytes) {
        try (Child child = program.start(run)) {
            child.send(input);
            return read(child.output(), child::awaitSuccess, run, maxBytes);
        }
    }

    static String read(InputStream produced, Runnable awaitSuccess, Run run) {
        return read(produced, awaitSuccess, run, MAX_BYTES);
    }

    private static String read(InputStream produced, Runnable awaitSuccess, Run run, int maxBytes) {
        // Its bytes are no part of the backup.
        Progress apart = new Progress();
        try (Run.Registration unused = run.onCancel(apart::cancel);
                Output output = new Output(produced, awaitSuccess, apart)) {
            String start = new String(output.readNBytes(maxBytes), UTF_8);
            output.drain();
            return start.strip();
        } catch (IOException e) {
            throw new WorkFailure("The answer could not be read. " + e.getMessage(), e);
        }
    }

    /** A sentence on the version that a dump's header gives after a label, or nothing. */
    static String versionIn(String dump, String label) {
        return dump.lines()
                .filter(line -> line.startsWith(label))
                .map(line -> " Its version is " + line.substring(label.length()).strip() + ".")
                .findFirst()
                .orElse("");
    }
}
