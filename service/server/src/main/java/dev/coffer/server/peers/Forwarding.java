package dev.coffer.server.peers;

import dev.coffer.concurrent.Background;
import dev.coffer.coordination.Member;
import dev.coffer.coordination.Membership;
import dev.coffer.coordination.Roster;
import dev.coffer.server.http.Refusal;
import dev.coffer.server.http.RequestStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Passes a request to the one node that can answer it, which checks the caller for itself. For short replies. */
@Component
public final class Forwarding {
    private static final String FORWARDED = "Coffer-Forwarded";
    private static final List<String> PASSED_ON =
            List.of(HttpHeaders.AUTHORIZATION, HttpHeaders.COOKIE, HttpHeaders.CONTENT_TYPE, "X-Requested-With");
    private static final Duration CONNECT_TIME = Duration.ofSeconds(5);
    private static final Duration POLL = Duration.ofSeconds(1);

    private final Peers peers;
    /** A lone server never needs its threads. */
    private final Supplier<HttpClient> client = SingletonSupplier.of(() -> HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(CONNECT_TIME)
            .build());

    Forwarding(Peers peers) {
        this.peers = peers;
    }

    /** For what is known only where the maintenance is done. */
    public ResponseEntity<?> toLeader(ServerHttpRequest request, Supplier<?> here) {
        return toNode(Roster::leader, request, () -> ResponseEntity.ok(here.get()));
    }

    /** The reply of the node that {@code choice} picks, or what {@code here} makes if that is this one or none. */
    public ResponseEntity<?> toNode(
            Function<Roster, Optional<Member>> choice, ServerHttpRequest request, Supplier<ResponseEntity<?>> here) {
        Optional<Member> other = peers.self()
                .filter(self -> !request.getHeaders().containsHeader(FORWARDED))
                .flatMap(self -> choice.apply(membership().roster())
                        .or(() -> choice.apply(membership().rosterNow()))
                        .filter(node -> !node.id().equals(self.id())));
        return other.isPresent() ? forward(other.get(), request) : here.get();
    }

    private ResponseEntity<byte[]> forward(Member node, ServerHttpRequest request) {
        URI asked = request.getURI();
        HttpRequest.Builder forwarded = HttpRequest.newBuilder(URI.create(node.url()
                        + asked.getRawPath()
                        + (asked.getRawQuery() == null ? "" : "?" + asked.getRawQuery())))
                .header(FORWARDED, "true");
        PASSED_ON.forEach(
                name -> request.getHeaders().getOrEmpty(name).forEach(value -> forwarded.header(name, value)));
        try (RequestStream body = new RequestStream(request)) {
            HttpMethod method = request.getMethod();
            forwarded.method(
                    method.name(),
                    hasBody(request)
                            ? HttpRequest.BodyPublishers.ofInputStream(() -> body)
                            : HttpRequest.BodyPublishers.noBody());
            HttpResponse<byte[]> reply =
                    await(node, client.get().sendAsync(forwarded.build(), HttpResponse.BodyHandlers.ofByteArray()));
            return ResponseEntity.status(reply.statusCode())
                    .headers(headers -> reply.headers()
                            .firstValue(HttpHeaders.CONTENT_TYPE)
                            .ifPresent(type -> headers.set(HttpHeaders.CONTENT_TYPE, type)))
                    .body(reply.body());
        }
    }

    /** A commit may rightly take long, so the node has time for as long as it keeps its lease. */
    private <T> T await(Member node, CompletableFuture<T> reply) {
        while (!reply.isDone()) {
            Background.awaitEnd(reply.copy().orTimeout(POLL.toMillis(), TimeUnit.MILLISECONDS));
            if (!reply.isDone() && membership().roster().find(node.id()).isEmpty()) {
                reply.cancel(true);
            }
        }
        if (reply.isCompletedExceptionally()) {
            throw new Refusal(
                    HttpStatus.SERVICE_UNAVAILABLE,
                    "node-unavailable",
                    "This is for the node %s, which does not answer at %s. Try again."
                            .formatted(node.name(), node.url()));
        }
        return reply.join();
    }

    private static boolean hasBody(ServerHttpRequest request) {
        return !RequestStream.hasKnownLength(request) || request.getHeaders().getContentLength() > 0;
    }

    private Membership membership() {
        return peers.cluster().orElseThrow().membership();
    }
}
