package dev.coffer.server.auth;

import dev.coffer.server.api.CallerJson;
import dev.coffer.server.api.SignInMethodsJson;
import dev.coffer.server.api.SignInProviderJson;
import dev.coffer.server.http.Remark;
import java.util.List;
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
@RequestMapping("/api/v1")
class SessionController {
    private final SignInCookie cookies;
    private final Issuers issuers;

    SessionController(SignInCookie cookies, Issuers issuers) {
        this.cookies = cookies;
        this.issuers = issuers;
    }

    @GetMapping("/session")
    CallerJson get(@AuthenticationPrincipal Caller caller) {
        return new CallerJson()
                .name(caller.name())
                .jobs(caller.jobs())
                .scopes(caller.scopes().stream().map(Scope::toJson).toList())
                .grants(caller.grants().stream().map(Grant::toJson).toList());
    }

    @PostMapping("/session")
    CallerJson signIn(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        new Visitor(caller, true).attachTo(exchange);
        // Else a stolen cookie could renew itself for ever.
        if (!exchange.getRequest().getHeaders().containsHeader(HttpHeaders.AUTHORIZATION)) {
            throw Refusals.unauthorized("Signing in needs the token itself, not a cookie.");
        }
        if (caller.subject().startsWith(CiIssuer.SUBJECT_PREFIX)) {
            throw Refusals.forbidden("An identity token gets no cookie, which would outlast it.");
        }
        cookies.issue(exchange, caller, List.of());
        return get(caller);
    }

    @DeleteMapping("/session")
    ResponseEntity<Void> signOut(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        new Visitor(caller, true).attachTo(exchange);
        Remark.add(exchange, null, "Signed out");
        cookies.remove(exchange);
        return ResponseEntity.noContent().build();
    }

    @GetMapping("/sign-in-methods")
    SignInMethodsJson methods() {
        return new SignInMethodsJson()
                .providers(issuers.providers().stream()
                        .map(provider ->
                                new SignInProviderJson().name(provider.label()).url(provider.startUrl()))
                        .toList());
    }
}
