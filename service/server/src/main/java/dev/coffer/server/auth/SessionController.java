package dev.coffer.server.auth;

import dev.coffer.server.api.CallerJson;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;

@RestController
@RequestMapping("/api/v1/session")
class SessionController {
    private final SignInCookie cookies;

    SessionController(SignInCookie cookies) {
        this.cookies = cookies;
    }

    @GetMapping
    CallerJson get(@AuthenticationPrincipal Caller caller) {
        return new CallerJson()
                .name(caller.name())
                .jobs(caller.jobs())
                .scopes(caller.scopes().stream().map(Scope::toJson).toList());
    }

    @PostMapping
    CallerJson signIn(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        // Else a stolen cookie could renew itself for ever.
        if (!exchange.getRequest().getHeaders().containsHeader(HttpHeaders.AUTHORIZATION)) {
            throw Authenticator.refusal("Signing in needs the token itself, not a cookie.");
        }
        exchange.getResponse().addCookie(cookies.issue(caller, exchange.getRequest()));
        return get(caller);
    }

    @DeleteMapping
    ResponseEntity<Void> signOut(ServerWebExchange exchange) {
        exchange.getResponse().addCookie(cookies.removal(exchange.getRequest()));
        return ResponseEntity.noContent().build();
    }
}
