package dev.coffer.server.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.server.task.Run;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Takes what a program prints for people into a run's log, line by line, with secrets blotted out. */
public final class Printout {
    private static final int MAX_LINE_BYTES = 8192;
    private static final int LAST_LINES = 5;

    private final Run run;
    private final List<String> secrets;
    private final Deque<String> last = new ArrayDeque<>();

    public Printout(Run run, List<String> secrets) {
        this.run = run;
        this.secrets = secrets.stream()
                .flatMap(String::lines)
                .filter(secret -> !secret.isBlank())
                .toList();
    }

    /** Reads to the end, and closes the stream. */
    public void read(InputStream stream) {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        try (InputStream in = new BufferedInputStream(stream)) {
            for (int next = in.read(); next >= 0; next = in.read()) {
                if (next == '\n') {
                    add(line);
                } else if (line.size() < MAX_LINE_BYTES) {
                    line.write(next);
                }
            }
        } catch (IOException e) {
            run.log("The rest of the program's messages was lost. " + e.getMessage());
        }
        add(line);
    }

    /** On a platform thread, since reading a pipe would hold a virtual thread's carrier. */
    public CompletableFuture<Void> readInBackground(InputStream stream) {
        return CompletableFuture.runAsync(
                () -> read(stream),
                work -> Thread.ofPlatform().name("printout").daemon().start(work));
    }

    public synchronized String lastLines() {
        return String.join("\n", last);
    }

    private synchronized void add(ByteArrayOutputStream bytes) {
        String line = secrets.stream()
                .reduce(bytes.toString(UTF_8), (text, secret) -> text.replace(secret, "***"))
                .strip();
        bytes.reset();
        if (!line.isEmpty()) {
            run.log(line);
            last.add(line);
            if (last.size() > LAST_LINES) {
                last.removeFirst();
            }
        }
    }
}
