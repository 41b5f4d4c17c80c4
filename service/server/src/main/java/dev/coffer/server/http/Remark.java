package dev.coffer.server.http;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.web.server.ServerWebExchange;

/** What a route knows of a request that its address does not say. The audit log keeps it. */
public record Remark(@Nullable String job, String detail) {
    public static void add(ServerWebExchange exchange, @Nullable String job, String detail) {
        exchange.getAttributes().put(Remark.class.getName(), new Remark(job, detail));
    }

    public static Optional<Remark> of(ServerWebExchange exchange) {
        return Optional.ofNullable(exchange.getAttribute(Remark.class.getName()));
    }
}
