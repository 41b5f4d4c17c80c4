package dev.coffer.client.command;

import dev.coffer.client.api.Refused;
import dev.coffer.client.api.Retries;
import dev.coffer.client.api.Server;
import dev.coffer.client.api.Trust;
import dev.coffer.client.screen.Screen;
import dev.coffer.progress.Progress;
import dev.coffer.scratch.Scratch;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.SystemUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** One run of the client, with the options that every command takes. */
public final class Session {
    public static final String MIXIN = "session";

    private static final Duration TIME_TO_TIDY_UP = Duration.ofSeconds(10);
    private static final int SCRATCH_BYTES = 8 << 20;
    private static final int MAX_TOKEN_BYTES = 16 << 10;

    @Option(
            names = "--server",
            paramLabel = "URL",
            defaultValue = "${env:COFFER_URL}",
            scope = ScopeType.INHERIT,
            order = 90,
            description = "The server. Else COFFER_URL, or http://127.0.0.1:8200.")
    @Nullable
    String url;

    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            order = 91,
            description = "Holds the token. Else COFFER_TOKEN, or COFFER_TOKEN_FILE.")
    @Nullable
    Path tokenFile;

    @Option(
            names = "--ca-file",
            paramLabel = "FILE",
            defaultValue = "${env:COFFER_CA_FILE}",
            scope = ScopeType.INHERIT,
            order = 92,
            description = "Trust only the certificates in this PEM file. Else COFFER_CA_FILE.")
    @Nullable
    String caFile;

    @Option(
            names = "--retry-for",
            paramLabel = "TIME",
            scope = ScopeType.INHERIT,
            order = 93,
            description =
                    "How long to try again while the server is away, such as 90s or 2h. Else 15m, once it has answered.")
    @Nullable
    Duration retryFor;

    @Option(
            names = "--json",
            scope = ScopeType.INHERIT,
            order = 94,
            description = "Print JSON, one object on each line.")
    boolean json;

    @Option(
            names = {"-q", "--quiet"},
            scope = ScopeType.INHERIT,
            order = 95,
            description = "Show no progress, notices or summary.")
    boolean quiet;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            order = 96,
            description = "Show this text.")
    boolean help;

    private final Progress progress = new Progress();
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private @Nullable Screen screen;
    private @Nullable Server server;

    public Screen screen() {
        if (screen == null) {
            screen = new Screen(json, quiet);
        }
        return screen;
    }

    public Server server() {
        return server(Duration.ofMinutes(15));
    }

    /** The first call sets how long it is tried again if the user has not said. */
    public Server server(Duration usualPatience) {
        if (server == null) {
            server = new Server(
                    StringUtils.defaultIfBlank(url, "http://127.0.0.1:8200"),
                    token(),
                    StringUtils.isEmpty(caFile) ? null : Trust.only(Path.of(caFile)),
                    new Retries(retryFor, usualPatience, progress, screen()::notice));
        }
        return server;
    }

    /** An account that a signal cancels. The process then waits a little for the work to tidy up. */
    public Progress cancelledBySignal() {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            progress.cancel();
            ended.completeOnTimeout(false, TIME_TO_TIDY_UP.toSeconds(), TimeUnit.SECONDS)
                    .join();
        }));
        return progress;
    }

    public Scratch scratch() {
        return new Scratch(SystemUtils.getJavaIoTmpDir().toPath(), SCRATCH_BYTES, new SecureRandom());
    }

    public Path cacheFolder() {
        return variable("COFFER_CACHE")
                .map(Path::of)
                .orElseGet(() -> variable("XDG_CACHE_HOME")
                        .or(() -> variable("LOCALAPPDATA"))
                        .map(Path::of)
                        .orElseGet(() -> Path.of(variable("HOME").orElse(SystemUtils.USER_HOME), ".cache"))
                        .resolve("coffer"))
                .toAbsolutePath();
    }

    public void end() {
        IOUtils.closeQuietly(screen().bytes());
        ended.complete(true);
    }

    private String token() {
        String token = Optional.ofNullable(tokenFile)
                .map(file -> TextFile.read(file, MAX_TOKEN_BYTES))
                .or(() -> variable("COFFER_TOKEN"))
                .or(() -> variable("COFFER_TOKEN_FILE").map(file -> TextFile.read(Path.of(file), MAX_TOKEN_BYTES)))
                .orElseThrow(() -> Refused.forToken(
                        "There is no token. Set COFFER_TOKEN or COFFER_TOKEN_FILE, or give --token-file."))
                .strip();
        if (!token.matches("[!-~]+")) {
            throw Refused.forToken("The token must be one word of ASCII, and is empty or has more in it.");
        }
        return token;
    }

    private static Optional<String> variable(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
    }
}
