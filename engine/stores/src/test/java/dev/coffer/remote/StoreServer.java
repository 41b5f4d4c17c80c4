package dev.coffer.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A server of tests/support/stores, as a child process. It starts when first asked for a store, and ends when its input
 * does, so at the latest with this JVM. A test class that uses one has {@code @Tag(StoreServer.TAG)}.
 */
public final class StoreServer implements AutoCloseable {
    /** What {@code tests/run quick} leaves out. */
    public static final String TAG = "store-server";

    private static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();
    private static final Duration STALL = Duration.ofSeconds(60);

    private final String name;
    private final Provider provider;
    private Process process;

    /**
     * A store that is still empty.
     *
     * @param folder where the objects lie as plain files, on the SFTP and WebDAV servers */
    public record Fresh(RemoteOptions options, Path folder) {}

    private StoreServer(String name, Provider provider) {
        this.name = name;
        this.provider = provider;
    }

    public static StoreServer s3() {
        return new StoreServer("s3", Provider.GENERIC);
    }

    public static StoreServer azure() {
        return new StoreServer("azure", Provider.AZURE);
    }

    public static StoreServer google() {
        return new StoreServer("google", Provider.GCS);
    }

    public static StoreServer sftp() {
        return new StoreServer("sftp", Provider.GENERIC);
    }

    public static StoreServer webDav() {
        return new StoreServer("webdav", Provider.GENERIC);
    }

    /** An empty store under a new prefix. */
    public RemoteOptions fresh() {
        return freshIn("plain").options();
    }

    /** Every server has the bucket {@code plain}, and MinIO also {@code versioned} and {@code locked}. */
    public Fresh freshIn(String bucket) {
        JsonNode store = JsonMapper.shared().readTree(ask(bucket));
        String endpoint = text(store, "endpoint");
        String folder = text(store, "folder");
        var options = new RemoteOptions(
                URI.create(text(store, "url")),
                provider,
                endpoint == null ? null : URI.create(endpoint),
                text(store, "region"),
                text(store, "user"),
                text(store, "secret"),
                false,
                text(store, "hostKey"),
                null,
                null,
                STALL,
                "COFFER_STORE_",
                null);
        return new Fresh(options, folder == null ? null : Path.of(folder));
    }

    @Override
    public synchronized void close() {
        if (process == null) {
            return;
        }
        try {
            process.outputWriter(UTF_8).close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        process.onExit().join();
        process = null;
    }

    private synchronized String ask(String bucket) {
        try {
            if (process == null) {
                process = start();
            }
            Writer questions = process.outputWriter(UTF_8);
            BufferedReader answers = process.inputReader(UTF_8);
            questions.write(bucket + "\n");
            questions.flush();
            String answer = answers.readLine();
            if (answer == null) {
                String reason = new String(process.getErrorStream().readAllBytes(), UTF_8);
                process = null;
                throw new IllegalStateException(
                        "The " + name + " server ended. Use tests/run java, which installs it.\n" + reason);
            }
            return answer;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Process start() throws IOException {
        Path python = ROOT.resolve(".build/venv/bin/python");
        if (!Files.isExecutable(python)) {
            throw new IllegalStateException(python + " is missing. Use tests/run java, which installs it.");
        }
        return new ProcessBuilder(python.toString(), "-m", "support.stores", name)
                .directory(ROOT.resolve("tests").toFile())
                .start();
    }

    private static String text(JsonNode store, String member) {
        return store.hasNonNull(member) ? store.get(member).asString() : null;
    }
}
