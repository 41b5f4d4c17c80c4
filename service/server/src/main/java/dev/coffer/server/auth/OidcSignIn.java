package dev.coffer.server.auth;

import dev.coffer.repository.Repository;
import dev.coffer.server.http.Remark;
import dev.coffer.server.setup.Settings;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Lazy;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.security.oauth2.core.OAuth2AuthenticationException;
import org.springframework.security.oauth2.core.OAuth2AuthorizationException;
import org.springframework.security.oauth2.core.OAuth2ErrorCodes;
import org.springframework.security.oauth2.core.endpoint.OAuth2AuthorizationRequest;
import org.springframework.security.oauth2.core.endpoint.OAuth2ParameterNames;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;

/** What Coffer does before and after Spring Security's exchange with a provider. It keeps no session. */
@Component
@Lazy
final class OidcSignIn {
    private static final Logger LOG = LoggerFactory.getLogger(OidcSignIn.class);
    private static final Pattern CONSOLE_PAGE = Pattern.compile("/(?!api|login|oauth2)[\\w./%?=&+~:,@*-]{0,1000}");

    /**
     * A sign-in that has gone to the provider.
     *
     * @param attributes the provider's name, the nonce and PKCE's verifier
     * @param page where in the console it began
     */
    record Pending(
            String authorizationUri,
            String clientId,
            @Nullable String redirectUri,
            Set<String> scopes,
            @Nullable String state,
            Map<String, Object> attributes,
            String page) {}

    private final Issuers issuers;
    private final SignedCookie<Pending> pending;
    private final SignInCookie cookies;
    private final SignInFailures failures;
    private final @Nullable String publicUrl;

    OidcSignIn(
            Issuers issuers,
            SignInCookie cookies,
            SignInFailures failures,
            Repository repository,
            Settings settings,
            InstantSource clock) {
        this.issuers = issuers;
        this.cookies = cookies;
        this.failures = failures;
        this.publicUrl = settings.publicUrl();
        // Lax, since the browser comes back from another site.
        this.pending = new SignedCookie<>(
                new SignedCookie.Kind<>(
                        "coffer-oidc", Pending.class, OidcProvider.RETURN_PATH, "Lax", Duration.ofMinutes(15)),
                repository,
                settings,
                clock);
    }

    void begin(ServerWebExchange exchange, OAuth2AuthorizationRequest request) {
        String page = String.valueOf(exchange.getRequest().getQueryParams().getFirst("next"));
        pending.set(
                exchange,
                new Pending(
                        request.getAuthorizationUri(),
                        request.getClientId(),
                        request.getRedirectUri(),
                        request.getScopes(),
                        request.getState(),
                        request.getAttributes(),
                        CONSOLE_PAGE.matcher(page).matches() ? page : "/"));
    }

    /** Empty unless this browser began the sign-in, and with the provider that answers: else one could get another's code. */
    Optional<OAuth2AuthorizationRequest> resume(ServerWebExchange exchange) {
        ServerHttpRequest request = exchange.getRequest();
        return pending.read(request)
                .filter(begun ->
                        Objects.equals(begun.state(), request.getQueryParams().getFirst("state")))
                .filter(begun -> request.getPath()
                        .value()
                        .equals(OidcProvider.RETURN_PATH
                                + begun.attributes().get(OAuth2ParameterNames.REGISTRATION_ID)))
                .map(begun -> OAuth2AuthorizationRequest.authorizationCode()
                        .authorizationUri(begun.authorizationUri())
                        .clientId(begun.clientId())
                        .redirectUri(begun.redirectUri())
                        .scopes(begun.scopes())
                        .state(begun.state())
                        .attributes(begun.attributes())
                        .build());
    }

    /** The provider has vouched for the claims. */
    void finish(ServerWebExchange exchange, String providerName, Claims claims) {
        OidcProvider provider = issuers.provider(providerName).orElseThrow();
        List<Rule> matched =
                provider.rules().stream().filter(rule -> rule.matches(claims)).toList();
        Caller person = provider.person(claims, matched);
        new Visitor(person, true).attachTo(exchange);
        if (matched.isEmpty()) {
            Remark.add(
                    exchange,
                    null,
                    "Refused: no rule matches the claims "
                            + new TreeSet<>(claims.values().keySet()));
            turnAway(exchange, "no-access");
            return;
        }
        Remark.add(exchange, null, "Signed in with " + StringUtils.join(person.grants(), "; "));
        cookies.issue(exchange, person, matched);
        sendTo(exchange, pending.read(exchange.getRequest()).map(Pending::page).orElse("/"));
    }

    void fail(ServerWebExchange exchange, Throwable failure) {
        String error = switch (failure) {
            case OAuth2AuthenticationException refused -> refused.getError().getErrorCode();
            case OAuth2AuthorizationException refused -> refused.getError().getErrorCode();
            default -> "";
        };
        if (error.equals("authorization_request_not_found")) {
            turnAway(exchange, "expired");
        } else if (error.equals(OAuth2ErrorCodes.ACCESS_DENIED)) {
            turnAway(exchange, "denied");
        } else if (failure instanceof Issuer.UnreachableException) {
            turnAway(exchange, "unreachable");
        } else {
            LOG.warn(
                    "An OIDC sign-in failed. {}",
                    StringUtils.abbreviate(String.valueOf(failure.getMessage()), 500)
                            .replaceAll("\\p{Cntrl}", " "));
            turnAway(exchange, "failed");
        }
    }

    /** The console has the words. A text in the address would let any link put its own on the page. */
    private void turnAway(ServerWebExchange exchange, String reason) {
        failures.count(SignInFailures.Method.OIDC);
        sendTo(exchange, "/?signInError=" + reason);
    }

    private void sendTo(ServerWebExchange exchange, String page) {
        pending.remove(exchange);
        exchange.getResponse().setStatusCode(HttpStatus.FOUND);
        exchange.getResponse().getHeaders().set(HttpHeaders.LOCATION, publicUrl + page);
    }
}
