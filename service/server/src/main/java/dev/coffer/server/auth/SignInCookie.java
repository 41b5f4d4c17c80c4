package dev.coffer.server.auth;

import dev.coffer.repository.Repository;
import dev.coffer.server.setup.Settings;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;

/**
 * Whom a browser stands for. The server keeps nothing, so a sign-in survives a restart; the token or the rules behind
 * it are looked up on every request.
 */
@Component
final class SignInCookie {
    /**
     * A sign-in.
     *
     * @param rules the ids of those that a person matched; none for a token
     */
    record SignIn(String subject, String name, List<String> rules) {}

    private final SignedCookie<SignIn> cookie;

    SignInCookie(Repository repository, Settings settings, InstantSource clock) {
        this.cookie = new SignedCookie<>(
                new SignedCookie.Kind<>("coffer-sign-in", SignIn.class, "/api", "Strict", Duration.ofHours(12)),
                repository,
                settings,
                clock);
    }

    void issue(ServerWebExchange exchange, Caller caller, List<Rule> rules) {
        cookie.set(
                exchange,
                new SignIn(
                        caller.subject(),
                        caller.name(),
                        rules.stream().map(Rule::id).toList()));
    }

    void remove(ServerWebExchange exchange) {
        cookie.remove(exchange);
    }

    Optional<SignIn> read(ServerHttpRequest request) {
        return cookie.read(request);
    }
}
