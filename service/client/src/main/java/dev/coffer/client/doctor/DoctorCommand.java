package dev.coffer.client.doctor;

import dev.coffer.client.command.ClientCommand;
import dev.coffer.client.command.Exit;
import dev.coffer.concurrent.Background;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(
        name = "doctor",
        header = "Check the way to the server, and any proxy on it.",
        description = "It stores nothing, and exits with 1 if a check fails.%n")
public final class DoctorCommand extends ClientCommand {
    private static final Duration MAX_CLOCK_GAP = Duration.ofMinutes(1);

    @Option(
            names = "--megabytes",
            paramLabel = "COUNT",
            order = 1,
            description =
                    "The size of the trial upload. The default, 20, is what this client needs; curl needs a whole dump's.")
    long megabytes = 20;

    @Option(
            names = "--silence",
            paramLabel = "TIME",
            order = 2,
            description = "How long the trial requests stay silent, up to 15m. The default is 65s.")
    Duration silence = Duration.ofSeconds(65);

    @Override
    public Integer call() {
        if (megabytes < 1 || megabytes > 16_000 || silence.isZero() || silence.toSeconds() > 900) {
            throw wrongUsage("--megabytes must be from 1 to 16000, and --silence from 1s to 15m.");
        }
        Probes probes = new Probes(server());
        List<Supplier<Check>> checks = new ArrayList<>(List.of(
                this::checkToken,
                this::checkEncryption,
                this::checkClock,
                () -> probes.size(megabytes * 1_000_000),
                probes::buffering));
        boolean ok = checks.stream().map(check -> show(check.get())).reduce(true, Boolean::logicalAnd);
        screen().notice("Waiting " + silence.toSeconds() + " seconds, to see whether silence is cut off.");
        CompletableFuture<Check> reply = Background.supply(() -> probes.silentReply(silence));
        ok &= show(probes.silentUpload(silence));
        ok &= show(Background.await(reply));
        return ok ? Exit.DONE : Exit.FAILED;
    }

    private boolean show(Check check) {
        screen().show(
                        check,
                        () -> "%-4s  %-13s  %s".formatted(check.ok() ? "ok" : "FAIL", check.check(), check.detail()));
        screen().flush();
        return check.ok();
    }

    private Check checkToken() {
        JsonNode caller = server().get("session").once().send();
        return new Check(
                "token",
                true,
                "%s has the scopes %s for the jobs %s."
                        .formatted(caller.path("name"), caller.path("scopes"), caller.path("jobs")));
    }

    private Check checkEncryption() {
        URI url = server().url();
        boolean local = url.getHost().matches("localhost|127(\\.\\d+){3}|\\[::1]");
        return url.getScheme().equals("https")
                ? new Check("encryption", true, "The certificate is trusted.")
                : new Check(
                        "encryption",
                        local,
                        local
                                ? "None is needed on this host."
                                : "The token and the data travel in the clear. Use https.");
    }

    private Check checkClock() {
        Duration gap = Duration.between(
                        Instant.parse(server().post("probe")
                                .once()
                                .send()
                                .path("time")
                                .asString()),
                        Instant.now())
                .abs();
        return new Check(
                "clock",
                gap.compareTo(MAX_CLOCK_GAP) < 0,
                "This host's and the server's differ by " + gap.toSeconds() + " seconds.");
    }
}
