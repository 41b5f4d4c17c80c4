package dev.coffer.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.crypto.KeyedHash;
import dev.coffer.encoding.RandomId;
import dev.coffer.records.Records;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.server.http.Refusal;
import dev.coffer.server.setup.Credentials;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;

/** Tells from a request's bearer token or sign-in cookie who is calling. */
@Component
final class Authenticator {
    private static final Pattern BEARER = Pattern.compile("(?i)Bearer +(\\S+) *");
    private static final Set<HttpMethod> SAFE_METHODS = Set.of(HttpMethod.GET, HttpMethod.HEAD);

    private final Records records;
    private final TokenUse use;
    private final SignInCookie cookies;
    private final InstantSource clock;
    private final KeyedHash adminSubjects;
    private final Caller admin;

    Authenticator(
            Repository repository, Credentials credentials, TokenUse use, SignInCookie cookies, InstantSource clock) {
        this.records = repository.records();
        this.use = use;
        this.cookies = cookies;
        this.clock = clock;
        this.adminSubjects = repository.hashFor("coffer admin subject");
        this.admin = new Caller(
                adminSubject(credentials.adminToken().value()),
                "admin",
                List.of(Caller.ALL_JOBS),
                List.of(Scope.ADMIN));
    }

    /** Throws a 401 that says what is wrong. */
    Caller identify(ServerHttpRequest request) {
        String authorization = request.getHeaders().getFirst(HttpHeaders.AUTHORIZATION);
        if (authorization != null) {
            return ofBearer(authorization);
        }
        String subject = cookies.subject(request)
                .orElseThrow(() ->
                        refusal("This needs a token. Send the header `Authorization: Bearer TOKEN`, or sign in."));
        // A page on another site can make the browser send the cookie, but not this header.
        if (!SAFE_METHODS.contains(request.getMethod()) && !request.getHeaders().containsHeader("X-Requested-With")) {
            throw refusal("With a sign-in cookie, a request that changes something needs an X-Requested-With header.");
        }
        return subject.equals(admin.subject())
                ? admin
                : ofToken(RandomId.parse(subject).flatMap(id -> records.find(Token.TYPE, id)));
    }

    private Caller ofBearer(String authorization) {
        Matcher bearer = BEARER.matcher(authorization);
        if (!bearer.matches()) {
            throw refusal(
                    "The Authorization header must be `Bearer TOKEN`. Is the variable that should hold the token empty?");
        }
        String secret = bearer.group(1);
        // Keyed hashes are compared, so the time that it takes tells nothing.
        return adminSubject(secret).equals(admin.subject())
                ? admin
                : ofToken(records.first(Token.TYPE, Token.listOfSecret(Token.hash(secret))));
    }

    private Caller ofToken(Optional<Stored<Token>> found) {
        Stored<Token> stored = found.orElseThrow(() -> refusal("The token is not known to this server."));
        Token token = stored.value();
        Instant now = clock.instant();
        if (token.revokedAt() != null) {
            throw refusal("The token was revoked at " + token.revokedAt() + ".");
        }
        if (token.expiresAt() != null && !now.isBefore(token.expiresAt())) {
            throw refusal("The token expired at " + token.expiresAt() + ".");
        }
        use.note(stored, now);
        return new Caller(stored.id().toString(), token.name(), token.jobs(), token.scopes());
    }

    private String adminSubject(String secret) {
        return HexFormat.of().formatHex(adminSubjects.of(secret.getBytes(UTF_8)));
    }

    static Refusal refusal(String detail) {
        return new Refusal(HttpStatus.UNAUTHORIZED, "unauthorized", detail)
                .withHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
    }
}
