package dev.coffer.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.crypto.KeyedHash;
import dev.coffer.encoding.RandomId;
import dev.coffer.records.Records;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.server.http.ClientAddresses;
import dev.coffer.server.setup.Credentials;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;

/** Knows the admin token, and the tokens that the API made. */
@Component
final class BearerTokens {
    /** As the server makes them, or {@code openssl rand -hex}. */
    private static final Pattern RANDOM = Pattern.compile("(coffer_)?[0-9a-f]{48,}");

    private final Records records;
    private final TokenUse use;
    private final GuessLimit guesses;
    private final ClientAddresses addresses;
    private final InstantSource clock;
    private final KeyedHash adminSubjects;
    private final Caller admin;
    private final boolean adminIsGuessable;

    BearerTokens(
            Repository repository,
            Credentials credentials,
            TokenUse use,
            GuessLimit guesses,
            ClientAddresses addresses,
            InstantSource clock) {
        this.records = repository.records();
        this.use = use;
        this.guesses = guesses;
        this.addresses = addresses;
        this.clock = clock;
        this.adminSubjects = repository.hashFor("coffer admin subject");
        String adminToken = credentials.adminToken().value();
        this.admin = new Caller(adminSubject(adminToken), "admin", List.of(Caller.ALL_JOBS), List.of(Scope.ADMIN));
        this.adminIsGuessable = !RANDOM.matcher(adminToken).matches();
    }

    /** Keyed hashes are compared, so the time that it takes tells nothing. */
    boolean isAdmin(String secret) {
        return adminSubject(secret).equals(admin.subject());
    }

    /** A random token is never held up: nobody can guess one, and a neighbour's mistakes must not stop a backup. */
    Caller identify(String secret, ServerHttpRequest request) {
        Optional<Stored<Token>> token = records.first(Token.TYPE, Token.listOfSecret(Token.hash(secret)));
        boolean isAdmin = isAdmin(secret);
        if (token.isEmpty() && (adminIsGuessable || !isAdmin)) {
            long fingerprint = HexFormat.fromHexDigitsToLong(adminSubject(secret), 0, 2 * Long.BYTES);
            Optional<Duration> wait = guesses.attempt(addresses.of(request), fingerprint, isAdmin);
            if (wait.isPresent()) {
                throw Refusals.forNow(
                        request,
                        HttpStatus.TOO_MANY_REQUESTS,
                        "too-many-failures",
                        wait.get(),
                        "Too many wrong tokens have come from your address.");
            }
        }
        return isAdmin ? admin : callerOf(token);
    }

    /** Whom a cookie stands for, as long as its token works. */
    Caller ofSubject(String subject) {
        return subject.equals(admin.subject())
                ? admin
                : callerOf(RandomId.parse(subject).flatMap(id -> records.find(Token.TYPE, id)));
    }

    private Caller callerOf(Optional<Stored<Token>> found) {
        Stored<Token> stored = found.orElseThrow(() -> Refusals.unauthorized("The token is not known to this server."));
        Token token = stored.value();
        Instant now = clock.instant();
        if (token.revokedAt() != null) {
            throw Refusals.unauthorized("The token was revoked at " + token.revokedAt() + ".");
        }
        if (token.expiresAt() != null && !now.isBefore(token.expiresAt())) {
            throw Refusals.unauthorized("The token expired at " + token.expiresAt() + ".");
        }
        use.note(stored, now);
        return new Caller(stored.id().toString(), token.name(), token.jobs(), token.scopes());
    }

    private String adminSubject(String secret) {
        return HexFormat.of().formatHex(adminSubjects.of(secret.getBytes(UTF_8)));
    }
}
