package dev.coffer.server.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.concurrent.Background;
import dev.coffer.concurrent.Piped;
import dev.coffer.server.task.Run;
import dev.coffer.server.task.WorkFailure;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A program that was started. Closing it kills it, and what it has started, if it still runs. */
public final class Child implements AutoCloseable {
    /** A process that the program left behind may hold its standard error open for ever. */
    private static final int MAX_DRAIN_SECONDS = 2;

    private final Piped process;
    private final String name;
    private final Printout errors;
    private final Run.Registration cancellation;
    private CompletableFuture<Void> drained;

    Child(Piped process, String name, Printout errors, Run run) {
        this.process = process;
        this.name = name;
        this.errors = errors;
        this.drained = errors.readInBackground(process.program().getErrorStream());
        this.cancellation = run.onCancel(process::kill);
    }

    public OutputStream input() {
        return process.program().getOutputStream();
    }

    public InputStream output() {
        return process.output();
    }

    /** Gives it all of its input, which must be short enough to fit in a pipe. */
    public void send(String text) {
        try (OutputStream in = input()) {
            in.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            // It has ended already, and its exit status tells more.
            awaitSuccess();
        }
    }

    /** Takes its standard output to the log too. */
    public void logOutput() {
        drained = CompletableFuture.allOf(drained, errors.readInBackground(output()));
    }

    /** Waits for its end, and throws a {@link WorkFailure} with its last errors unless it exited with 0. */
    public void awaitSuccess() {
        int status = awaitExit();
        if (status != 0) {
            throw new WorkFailure("%s exited with %d. %s"
                    .formatted(name, status, lastErrors())
                    .strip());
        }
    }

    /** The last lines of its standard error, which are all there once it has exited. */
    public String lastErrors() {
        return errors.lastLines();
    }

    public int awaitExit() {
        int status = process.awaitExit();
        Background.awaitEnd(drained.copy().orTimeout(MAX_DRAIN_SECONDS, TimeUnit.SECONDS));
        return status;
    }

    @Override
    public void close() {
        cancellation.close();
        process.kill();
    }
}
