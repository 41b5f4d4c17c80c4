package dev.coffer.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.coffer.server.http.Refusal;
import dev.coffer.server.monitoring.StoreReach;
import dev.coffer.server.peers.Peers;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;

/** Tells from a request's bearer token or sign-in cookie who is calling. It is asked once, before the body is read. */
@Component
final class Authenticator {
    private static final Pattern BEARER = Pattern.compile("(?i)Bearer +(\\S+) *");
    private static final Pattern BASIC =
            Pattern.compile("(?i)Basic +((?:[A-Z0-9+/]{4})*+(?:[A-Z0-9+/]{2}==|[A-Z0-9+/]{3}=)?) *");
    private static final Pattern JWT = Pattern.compile("eyJ[\\w-]+\\.[\\w-]+\\.[\\w-]*");
    private static final Set<String> TELLS_OF_TROUBLE = Set.of("/api/v1/status", "/actuator/prometheus");
    private static final Set<HttpMethod> SAFE_METHODS = Set.of(HttpMethod.GET, HttpMethod.HEAD);

    private final StoreReach reach;
    private final Peers peers;
    private final BearerTokens tokens;
    private final Issuers issuers;
    private final SignInCookie cookies;
    private final SignInFailures failures;

    Authenticator(
            BearerTokens tokens,
            Issuers issuers,
            SignInCookie cookies,
            SignInFailures failures,
            Peers peers,
            StoreReach reach) {
        this.reach = reach;
        this.peers = peers;
        this.tokens = tokens;
        this.issuers = issuers;
        this.cookies = cookies;
        this.failures = failures;
    }

    /** Throws a refusal that says what is wrong. */
    Caller identify(ServerWebExchange exchange) {
        ServerHttpRequest request = exchange.getRequest();
        // Another node may have revoked the token, or acknowledged what the request is after. Reading that needs the
        // store.
        if (!reach.isInTrouble() || !TELLS_OF_TROUBLE.contains(request.getPath().value())) {
            peers.catchUp();
        }
        String authorization = request.getHeaders().getFirst(HttpHeaders.AUTHORIZATION);
        Caller caller = request.getPath().value().startsWith("/dav")
                ? ofShare(requireNonNullElse(authorization, ""), request)
                : authorization == null ? ofCookie(request) : ofBearer(authorization, request);
        new Visitor(caller, false).attachTo(exchange);
        return caller;
    }

    /** Only the share, which changes nothing, takes a password: a browser would send a remembered one for any site. */
    private Caller ofShare(String authorization, ServerHttpRequest request) {
        Matcher basic = BASIC.matcher(authorization);
        try {
            if (basic.matches()) {
                return ofBearer(
                        "Bearer "
                                + StringUtils.substringAfter(
                                        new String(Base64.getDecoder().decode(basic.group(1)), UTF_8), ':'),
                        request);
            }
            if (authorization.isEmpty()) {
                throw Refusals.unauthorized("Sign in with any user name, and a token as the password.");
            }
            return ofBearer(authorization, request);
        } catch (Refusal refusal) {
            throw refusal.withHeader(HttpHeaders.WWW_AUTHENTICATE, "Basic realm=\"Coffer\", charset=\"UTF-8\"");
        }
    }

    private Caller ofBearer(String authorization, ServerHttpRequest request) {
        Matcher bearer = BEARER.matcher(authorization);
        if (!bearer.matches()) {
            throw Refusals.unauthorized(
                    "The Authorization header must be `Bearer TOKEN`. Is the variable that should hold the token empty?");
        }
        String secret = bearer.group(1);
        return JWT.matcher(secret).matches() && !tokens.isAdmin(secret)
                ? failures.counting(
                        SignInFailures.Method.CI,
                        () -> issuers.ciIssuerOf(secret).identify(secret, request))
                : failures.counting(SignInFailures.Method.TOKEN, () -> tokens.identify(secret, request));
    }

    private Caller ofCookie(ServerHttpRequest request) {
        SignInCookie.SignIn signIn = cookies.read(request)
                .orElseThrow(() -> Refusals.unauthorized(
                        "This needs a token. Send the header `Authorization: Bearer TOKEN`, or sign in."));
        // A page on another site can make the browser send the cookie, but not this header.
        if (!SAFE_METHODS.contains(request.getMethod()) && !request.getHeaders().containsHeader("X-Requested-With")) {
            throw Refusals.unauthorized(
                    "With a sign-in cookie, a request that changes something needs an X-Requested-With header.");
        }
        if (signIn.rules().isEmpty()) {
            return tokens.ofSubject(signIn.subject());
        }
        List<Grant> grants = issuers.providers().stream()
                .flatMap(provider -> provider.rules().stream())
                .filter(rule -> signIn.rules().contains(rule.id()))
                .map(Rule::grant)
                .toList();
        if (grants.isEmpty()) {
            throw Refusals.unauthorized("The rules that let you in have changed. Sign in again.");
        }
        return new Caller(signIn.subject(), signIn.name(), grants);
    }
}
