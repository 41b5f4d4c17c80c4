package dev.coffer.remote.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.remote.Provider;
import dev.coffer.remote.RemoteOptions;
import dev.coffer.remote.RemoteStore;
import dev.coffer.remote.Ticker;
import dev.coffer.remote.Traffic;
import dev.coffer.store.ObjectName;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On a bare socket, since the JDK's server always sends its own date. */
class SkewedClockTest {
    private final AtomicInteger refused = new AtomicInteger();

    @ParameterizedTest
    @ValueSource(ints = {-5, 5})
    void aStoreWhoseClockIsHoursOffIsUsedAllTheSame(int hours) throws IOException {
        try (ServerSocket server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
                S3Remote remote = new S3Remote(options(server.getLocalPort()))) {
            Thread.startVirtualThread(() -> serve(server, hours));
            Traffic traffic = new Traffic(new SimpleMeterRegistry(), "", 0, 0, new Ticker());
            RemoteStore store = new RemoteStore(remote, traffic, Duration.ofSeconds(20), Duration.ofMinutes(1));

            assertThat(store.size(ObjectName.DESCRIPTOR)).hasValue(26);
            assertThat(refused).hasPositiveValue();
        }
    }

    private void serve(ServerSocket server, int hours) {
        while (!server.isClosed()) {
            try (Socket socket = server.accept()) {
                List<String> head = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
                        .lines()
                        .takeWhile(line -> !line.isEmpty())
                        .toList();
                OffsetDateTime now = OffsetDateTime.now(ZoneOffset.UTC).plusHours(hours);
                socket.getOutputStream().write(reply(head, now).getBytes(UTF_8));
            } catch (IOException closed) {
                return;
            }
        }
    }

    private String reply(List<String> head, OffsetDateTime now) {
        boolean inTime = head.stream()
                .filter(line -> line.startsWith("X-Amz-Date: "))
                .map(line ->
                        OffsetDateTime.parse(line.substring(12), DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmssX")))
                .anyMatch(signed -> Duration.between(signed, now).abs().toMinutes() < 15);
        refused.addAndGet(inTime ? 0 : 1);
        String body = inTime ? "<VersioningConfiguration/>" : "<Error><Code>RequestTimeTooSkewed</Code></Error>";
        return "HTTP/1.1 %s\r\nDate: %s\r\nConnection: close\r\nContent-Length: %d\r\n\r\n%s"
                .formatted(
                        inTime ? "200 OK" : "403 Forbidden",
                        DateTimeFormatter.RFC_1123_DATE_TIME.format(now),
                        body.length(),
                        head.getFirst().startsWith("HEAD") ? "" : body);
    }

    private static RemoteOptions options(int port) {
        return new RemoteOptions(
                URI.create("s3://bucket"),
                Provider.GENERIC,
                URI.create("http://127.0.0.1:" + port),
                "us-east-1",
                "user",
                "hush",
                false,
                null,
                null,
                null,
                Duration.ofMinutes(1),
                "COFFER_STORE_",
                null);
    }
}
