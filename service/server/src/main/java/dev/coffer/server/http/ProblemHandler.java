package dev.coffer.server.http;

import dev.coffer.encoding.Json;
import dev.coffer.error.UnavailableException;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.ErrorResponse;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebExceptionHandler;
import reactor.core.publisher.Mono;
import reactor.netty.channel.AbortedException;

/** Answers every failure with problem details or, if the reply has begun, cuts the connection. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
final class ProblemHandler implements WebExceptionHandler {
    private static final Logger LOG = LoggerFactory.getLogger(ProblemHandler.class);
    private static final int RETRY_SECONDS = 30;
    private static final List<String> CONTENT_HEADERS =
            List.of(HttpHeaders.CONTENT_DISPOSITION, HttpHeaders.CONTENT_RANGE, HttpHeaders.ETAG, "Repr-Digest");

    @Override
    public Mono<Void> handle(ServerWebExchange exchange, Throwable failure) {
        ServerHttpResponse response = exchange.getResponse();
        // The client left before its reply, which is no fault of the server.
        if (failure instanceof AbortedException) {
            return Connections.cut(response);
        }
        Problem problem = Problem.of(failure);
        if (problem.status().is5xxServerError()) {
            LOG.warn(
                    "{} {} failed. {}",
                    exchange.getRequest().getMethod(),
                    exchange.getRequest().getPath(),
                    problem.detail());
        }
        if (response.isCommitted()) {
            return Connections.cut(response);
        }
        HttpHeaders headers = response.getHeaders();
        CONTENT_HEADERS.forEach(headers::remove);
        if (failure instanceof Refusal refusal) {
            headers.addAll(refusal.headers());
        }
        if (failure instanceof UnavailableException store) {
            headers.set(
                    HttpHeaders.RETRY_AFTER,
                    String.valueOf(Math.max(RETRY_SECONDS, store.retryAfter().toSeconds())));
        }
        if (failure instanceof ErrorResponse spring) {
            headers.addAll(spring.getHeaders());
        }

        byte[] json = Json.encode(problem.toJson());
        response.setStatusCode(problem.status());
        headers.setContentType(MediaType.APPLICATION_PROBLEM_JSON);
        headers.setContentLength(json.length);
        return response.writeWith(Mono.just(response.bufferFactory().wrap(json)));
    }
}
