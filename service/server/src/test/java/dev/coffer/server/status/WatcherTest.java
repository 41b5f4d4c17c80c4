package dev.coffer.server.status;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.server.auth.Caller;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class WatcherTest {
    private final AtomicInteger disconnects = new AtomicInteger();
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private Instant now = Instant.EPOCH;
    private final Watcher watcher = new Watcher(Caller.server("test"), null, disconnects::incrementAndGet, () -> now);

    @Test
    void aClientThatReadsNothingIsDroppedAndHoldsNobodyUp() throws IOException {
        for (int i = 0; i < 10_000; i++) {
            watcher.offer(new Event("job", "db", caller -> "news"));
        }
        watcher.writeTo(out);

        assertThat(disconnects).hasValue(1);
        assertThat(out.toString(UTF_8)).doesNotContain("news");
    }

    @Test
    void aStreamEndsAfterFiveMinutes() throws IOException {
        watcher.offer(new Event("job", "db", caller -> {
            now = now.plus(Duration.ofMinutes(5));
            return "in\ntime";
        }));
        watcher.offer(new Event("job", "db", caller -> "too late"));
        watcher.writeTo(out);

        assertThat(out.toString(UTF_8)).isEqualTo("retry: 1000\n\nevent: job\ndata: \"in\\ntime\"\n\n");
    }
}
