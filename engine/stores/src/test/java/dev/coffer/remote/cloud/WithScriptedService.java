package dev.coffer.remote.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.StorageException;
import dev.coffer.error.UnavailableException;
import dev.coffer.remote.Provider;
import dev.coffer.remote.Remote;
import dev.coffer.remote.RemoteOptions;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The replies that no emulator gives, and what any cloud's store must make of them. */
public abstract class WithScriptedService {
    /** What the service was sent. */
    public record Request(String method, URI uri, Headers headers, String body) {}

    protected static final ObjectName PACK = ObjectName.pack(new RandomId(1, 2));
    protected static final Payload DATA =
            new Payload(3, () -> new ByteArrayInputStream("abc".getBytes(UTF_8)), false, new Payload.Bulk(1, 2));
    protected static final String MD5_OF_DATA = "kAFQmDzST7DWlj99KOF/cg==";

    protected final List<Request> requests = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private volatile HttpHandler script;
    private HttpServer server;
    private Duration stall = Duration.ofSeconds(60);

    protected abstract Remote remote();

    @BeforeEach
    void serve() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(Thread::startVirtualThread);
        server.createContext("/", exchange -> {
            try (exchange) {
                String body = new String(exchange.getRequestBody().readNBytes(64 * 1024), UTF_8);
                requests.add(new Request(
                        exchange.getRequestMethod(), exchange.getRequestURI(), exchange.getRequestHeaders(), body));
                script.handle(exchange);
            }
        });
        server.start();
    }

    @AfterEach
    void stop() {
        ended.complete(null);
        server.stop(0);
    }

    @ParameterizedTest
    @ValueSource(ints = {408, 429, 500, 503})
    void triesOnceAndPassesOnHowLongToWait(int status) {
        answer(status, "", "Retry-After", "7");

        for (Runnable call : everyCall(remote())) {
            requests.clear();
            assertThatThrownBy(call::run)
                    .isInstanceOfSatisfying(
                            UnavailableException.class,
                            e -> assertThat(e.retryAfter()).hasSeconds(7));
            assertThat(requests).hasSize(1);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {403, 404})
    void takesNoOtherRefusalForAMissingObject(int status) {
        answer(status, "<html>No</html>");

        for (Runnable call : everyCall(remote())) {
            assertThatThrownBy(call::run)
                    .isExactlyInstanceOf(StorageException.class)
                    .hasMessageContaining("STORE_");
        }
    }

    @Test
    void followsNoRedirect() {
        answer(307, "", "Location", endpoint() + "/elsewhere");

        assertThatThrownBy(() -> remote().size(PACK)).isExactlyInstanceOf(StorageException.class);
        assertThat(requests).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"200, abcdef, ''", "200, ab, ''", "206, ab, bytes 0-1/6", "206, c, bytes 2-2/6"})
    void noticesARangeThatWasNotAskedFor(int status, String body, String range) {
        answer(status, body, range.isEmpty() ? "Other" : "Content-Range", range);

        assertThatThrownBy(() -> remote().read(PACK, 2, 2))
                .isExactlyInstanceOf(StorageException.class)
                .hasMessageContaining("range");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 6})
    void failsOnAShortBody(int declaredOrChunked) {
        answer(exchange -> beginRange(exchange, declaredOrChunked));

        assertThatThrownBy(() -> remote().read(PACK, 0, 6)).isInstanceOf(UnavailableException.class);
        assertThat(requests).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{}",
                "<html><body>Please log in</body></html>",
                "<EnumerationResults><Blobs>",
                "{\"kind\": \"storage#objects\", "
            })
    void takesNoOtherPageForAnEmptyList(String body) {
        answer(200, body, "Content-Type", body.startsWith("<") ? "application/xml" : "application/json");

        assertThatThrownBy(() -> remote().list(ObjectKind.PACK, null)).isInstanceOf(StorageException.class);
    }

    @Test
    void givesUpOnSilenceInEitherDirection() {
        stall = Duration.ofMillis(300);
        answer(exchange -> {
            if (exchange.getRequestMethod().equals("GET")) {
                beginRange(exchange, 6);
            }
            ended.join();
        });

        assertThatThrownBy(() -> remote().read(PACK, 0, 6))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContaining("silent");
        assertThatThrownBy(() -> remote().put(PACK, Payload.of(new byte[16 << 20])))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContaining("silent");
    }

    protected String endpoint() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    protected RemoteOptions options(String url, String user, String secret, String storageClass) {
        return new RemoteOptions(
                URI.create(url),
                Provider.GENERIC,
                URI.create(endpoint()),
                null,
                user,
                secret,
                false,
                null,
                storageClass,
                null,
                stall,
                "STORE_",
                null);
    }

    protected void answer(HttpHandler handler) {
        script = handler;
    }

    protected void answer(int status, String body, String... headers) {
        answer(exchange -> send(exchange, status, body, headers));
    }

    protected static void send(HttpExchange exchange, int status, String body, String... headers) throws IOException {
        for (int i = 0; i < headers.length; i += 2) {
            exchange.getResponseHeaders().add(headers[i], headers[i + 1]);
        }
        boolean empty = body.isEmpty() || exchange.getRequestMethod().equals("HEAD");
        exchange.sendResponseHeaders(status, empty ? -1 : body.length());
        if (!empty) {
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        }
    }

    public static List<Runnable> everyCall(Remote remote) {
        return List.of(
                () -> remote.put(PACK, DATA),
                () -> remote.read(PACK, 0, 1),
                () -> remote.size(PACK),
                () -> remote.list(ObjectKind.PACK, null),
                () -> remote.delete(PACK));
    }

    private static void beginRange(HttpExchange exchange, int declaredOrChunked) throws IOException {
        exchange.getResponseHeaders().add("Content-Range", "bytes 0-5/6");
        exchange.sendResponseHeaders(206, declaredOrChunked);
        exchange.getResponseBody().write("abc".getBytes(UTF_8));
        exchange.getResponseBody().flush();
    }
}
