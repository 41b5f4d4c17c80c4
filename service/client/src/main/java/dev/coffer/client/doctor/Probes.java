package dev.coffer.client.doctor;

import dev.coffer.client.api.Refused;
import dev.coffer.client.api.Request;
import dev.coffer.client.api.Server;
import dev.coffer.client.api.Unreachable;
import dev.coffer.client.screen.Figures;
import java.net.http.HttpRequest;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.SubmissionPublisher;
import java.util.function.Predicate;
import org.apache.commons.io.input.NullInputStream;
import org.apache.commons.lang3.ThreadUtils;
import tools.jackson.databind.JsonNode;

/** Requests that each show one habit of a proxy. */
record Probes(Server server) {
    private static final Duration PAUSE = Duration.ofSeconds(3);

    Check size(long bytes) {
        HttpRequest.BodyPublisher zeros = HttpRequest.BodyPublishers.ofInputStream(() -> new NullInputStream(bytes));
        return check(
                "size limit",
                probe().body(HttpRequest.BodyPublishers.fromPublisher(zeros, bytes)),
                reply -> reply.path("bytes").asLong() == bytes,
                "An upload of " + Figures.bytes(bytes) + " arrived whole.",
                "An upload of " + Figures.bytes(bytes) + " did not arrive. For nginx, set client_max_body_size 0.");
    }

    /** A proxy that collects a body first passes it on all at once. */
    Check buffering() {
        return check(
                "buffering",
                probe().body(withPause(PAUSE)),
                reply -> reply.path("arrivalSeconds").asDouble() > PAUSE.toSeconds() / 2.0,
                "Uploads are passed on as they come.",
                "A proxy holds uploads back, and may keep them unencrypted on its disk. For nginx, set proxy_request_buffering off and proxy_http_version 1.1.");
    }

    Check silentUpload(Duration time) {
        return check(
                "silent upload",
                probe().body(withPause(time)),
                reply -> reply.path("bytes").asLong() == 2,
                "An upload may pause for " + time.toSeconds() + " seconds.",
                "An upload that paused for " + time.toSeconds()
                        + " seconds was cut off, as a slow dump's would be. For nginx, raise client_body_timeout.");
    }

    Check silentReply(Duration time) {
        return check(
                "slow reply",
                probe().query("wait", time.toSeconds()),
                reply -> true,
                "A reply may take " + time.toSeconds() + " seconds.",
                "A reply that took " + time.toSeconds()
                        + " seconds was cut off, as a large commit's would be. For nginx, raise proxy_read_timeout.");
    }

    private Request probe() {
        return server.post("probe").once().timeout(Duration.ofHours(1));
    }

    private static Check check(String name, Request request, Predicate<JsonNode> isGood, String good, String bad) {
        try {
            boolean ok = isGood.test(request.send());
            return new Check(name, ok, ok ? good : bad);
        } catch (Refused e) {
            return new Check(name, false, bad + " The reply was " + e.status() + ".");
        } catch (Unreachable e) {
            return new Check(name, false, bad);
        }
    }

    /** Two bytes, with a pause between them. */
    private static HttpRequest.BodyPublisher withPause(Duration time) {
        return HttpRequest.BodyPublishers.fromPublisher(subscriber -> Thread.startVirtualThread(() -> {
            try (SubmissionPublisher<ByteBuffer> pieces = new SubmissionPublisher<>()) {
                pieces.subscribe(subscriber);
                pieces.submit(ByteBuffer.allocate(1));
                ThreadUtils.sleepQuietly(time);
                pieces.submit(ByteBuffer.allocate(1));
            }
        }));
    }
}
