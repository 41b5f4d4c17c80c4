package dev.coffer.client.backup;

import com.github.luben.zstd.Zstd;
import dev.coffer.client.api.Request;
import dev.coffer.client.api.Server;
import dev.coffer.client.command.Session;
import dev.coffer.concurrent.Background;
import dev.coffer.concurrent.Piped;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.IncompleteInputException;
import dev.coffer.error.InvalidInputException;
import dev.coffer.progress.Progress;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.ArrayUtils;
import tools.jackson.databind.JsonNode;

/** Sends a stream as a staged upload. A part stays in memory until the server has it, since a pipe cannot be read twice. */
final class StreamBackup {
    private static final int PART_BYTES = 16 << 20;
    private static final int ZSTD_LEVEL = 1;
    private static final int POLL_MILLIS = 200;
    private static final String OFFSET = "Upload-Offset";

    /** The server reads all of it back. */
    private static final Duration COMMIT_TIMEOUT = Duration.ofHours(24);

    private final Server server;
    private final Progress cancelling;
    private final String job;
    private final String id;
    private final AtomicLong bytes = new AtomicLong();

    /** The upload begins here, so that a bad token is found before any command runs. */
    StreamBackup(Session session, String job, Request begin) {
        this.server = session.server();
        this.cancelling = session.cancelledBySignal();
        this.job = job;
        this.id = begin.send().path("id").asString();
    }

    long bytesDone() {
        return bytes.get();
    }

    /** A pipe ends the same way whether its writer finished or died, so its end is no evidence. */
    JsonNode ofInput() {
        return commitAfter("none", () -> sendUnlessCancelled(() -> send(System.in)));
    }

    JsonNode ofCommand(List<String> command) {
        return commitAfter("exit", () -> {
            Piped process = start(command);
            try {
                sendUnlessCancelled(() -> {
                    send(process.output());
                    int status = process.awaitExit();
                    if (status != 0) {
                        throw new IncompleteInputException("%s exited with %d, so no snapshot was made."
                                .formatted(Spelling.quote(command.getFirst()), status));
                    }
                });
            } finally {
                process.kill();
            }
        });
    }

    /** A read of a silent pipe cannot be interrupted, so it is left behind. */
    private void sendUnlessCancelled(Runnable sending) {
        CompletableFuture<?> work =
                CompletableFuture.runAsync(sending, Thread.ofPlatform().daemon()::start);
        while (!work.isDone()) {
            cancelling.throwIfCancelled();
            Background.awaitEnd(work.copy().orTimeout(POLL_MILLIS, TimeUnit.MILLISECONDS));
        }
        Background.await(work);
    }

    private JsonNode commitAfter(String evidence, Runnable sending) {
        try {
            sending.run();
            cancelling.throwIfCancelled();
        } catch (RuntimeException e) {
            Farewell.giveUp(request("DELETE"), e);
            throw e;
        }
        return request("POST", "commit")
                .query("evidence", evidence)
                .header(OFFSET, bytes.get())
                .timeout(COMMIT_TIMEOUT)
                .send();
    }

    /** Reads one part while the one before it travels. */
    private void send(InputStream in) {
        CompletableFuture<?> sending = CompletableFuture.completedFuture(true);
        byte[] filling = new byte[PART_BYTES];
        byte[] travelling = new byte[PART_BYTES];
        for (int length = PART_BYTES; length == PART_BYTES; ) {
            byte[] part = filling;
            long offset = bytes.get();
            int count = fill(part, in);
            Background.await(sending);
            sending = Background.run(() -> sendPart(part, count, offset));
            filling = travelling;
            travelling = part;
            length = count;
        }
        Background.await(sending);
    }

    private int fill(byte[] part, InputStream in) {
        int length = 0;
        for (int count = 0; count >= 0 && length < part.length; ) {
            cancelling.throwIfCancelled();
            int from = length;
            count = Uncheck.getAsInt(() -> in.read(part, from, part.length - from));
            length += Math.max(0, count);
            bytes.addAndGet(Math.max(0, count));
        }
        return length;
    }

    private void sendPart(byte[] part, int length, long offset) {
        AtomicBoolean tried = new AtomicBoolean();
        server.retries().run(() -> {
            int had = tried.getAndSet(true) ? Math.toIntExact(storedBytes() - offset) : 0;
            if (had < length) {
                byte[] packed = new byte[(int) Zstd.compressBound(length - had)];
                int packedLength = (int)
                        Zstd.compressByteArray(packed, 0, packed.length, part, had, length - had, ZSTD_LEVEL, true);
                request("PATCH")
                        .header(OFFSET, offset + had)
                        .header("Content-Encoding", "zstd")
                        .body(HttpRequest.BodyPublishers.fromPublisher(
                                HttpRequest.BodyPublishers.ofInputStream(
                                        () -> new ByteArrayInputStream(packed, 0, packedLength)),
                                packedLength))
                        .once()
                        .exchange();
            }
            return true;
        });
    }

    private long storedBytes() {
        return request("HEAD")
                .once()
                .exchange()
                .headers()
                .firstValueAsLong(OFFSET)
                .orElseThrow();
    }

    private Request request(String method, String... step) {
        return server.request(method, ArrayUtils.addAll(new String[] {"jobs", job, "uploads", id}, step));
    }

    /** The command gets the environment that the client was called in, without the settings and secrets of Coffer. */
    private static Piped start(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command).inheritIO().redirectOutput(ProcessBuilder.Redirect.PIPE);
        Map<String, String> environment = builder.environment();
        Optional.ofNullable(environment.get("COFFER_CALLERS_LC_ALL"))
                .ifPresent(locale -> environment.put("LC_ALL", locale));
        environment.keySet().removeIf(name -> name.startsWith("COFFER_"));
        try {
            return Piped.start(builder);
        } catch (IOException e) {
            throw new InvalidInputException(e.getMessage() + ". No snapshot was made.", e);
        }
    }
}
