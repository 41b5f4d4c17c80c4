package dev.coffer.server.transfer;

import dev.coffer.error.LimitException;
import dev.coffer.server.api.ProbeJson;
import dev.coffer.server.http.Accepts;
import dev.coffer.server.http.Admission;
import dev.coffer.server.http.Query;
import dev.coffer.server.http.RequestStream;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import org.apache.commons.io.IOUtils;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Tells a client what became of a request on its way. It stores nothing. */
@RestController
class ProbeController {
    private static final int MAX_WAIT_SECONDS = 900;
    private static final long MAX_BYTES = 16L << 30;

    private final InstantSource clock;
    private final Admission admission = new Admission("probes");

    ProbeController(InstantSource clock) {
        this.clock = clock;
    }

    @PostMapping("/api/v1/probe")
    ProbeJson probe(@Accepts("wait") Query query, ServerHttpRequest request) throws IOException, InterruptedException {
        Duration wait = Duration.ofSeconds(query.count("wait", MAX_WAIT_SECONDS).orElse(0));
        admission.enter();
        try (RequestStream body = new RequestStream(request)) {
            long start = System.nanoTime();
            long bytes = IOUtils.skip(body, MAX_BYTES + 1);
            if (bytes > MAX_BYTES) {
                throw new LimitException("A probe may have " + MAX_BYTES + " bytes.");
            }
            double seconds = (System.nanoTime() - start) / 1e9;
            Thread.sleep(wait);
            return new ProbeJson().bytes(bytes).arrivalSeconds(seconds).time(clock.instant());
        } finally {
            admission.leave();
        }
    }
}
