package dev.coffer.server.auth;

import java.util.Optional;
import org.springframework.web.server.ServerWebExchange;

/**
 * Who is behind a request, for filters that run outside Spring Security's.
 *
 * @param signingIn whether the request signs a browser in or out
 */
public record Visitor(Caller caller, boolean signingIn) {
    public static Optional<Visitor> of(ServerWebExchange exchange) {
        return Optional.ofNullable(exchange.getAttribute(Visitor.class.getName()));
    }

    void attachTo(ServerWebExchange exchange) {
        exchange.getAttributes().put(Visitor.class.getName(), this);
    }
}
