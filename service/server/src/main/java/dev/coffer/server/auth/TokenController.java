package dev.coffer.server.auth;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.encoding.RandomId;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.InvalidInputException;
import dev.coffer.error.LimitException;
import dev.coffer.error.NotFoundException;
import dev.coffer.records.Listing;
import dev.coffer.records.Records;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.server.api.NewTokenJson;
import dev.coffer.server.api.TokenJson;
import dev.coffer.server.api.TokenPageJson;
import dev.coffer.server.http.Accepts;
import dev.coffer.server.http.JsonBody;
import dev.coffer.server.http.Query;
import dev.coffer.server.http.Remark;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.random.RandomGenerator;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;

@RestController
@RequestMapping("/api/v1/tokens")
class TokenController {
    private static final int SECRET_BYTES = 24;
    private static final int MAX_TOKENS = 100_000;
    private static final int MAX_NAME_CHARS = 100;
    private static final int MAX_PATTERNS = 100;

    private final Records records;
    private final TokenUse use;
    private final InstantSource clock;
    private final RandomGenerator random;

    TokenController(Repository repository, TokenUse use, InstantSource clock, RandomGenerator random) {
        this.records = repository.records();
        this.use = use;
        this.clock = clock;
        this.random = random;
    }

    @GetMapping
    TokenPageJson list(@AuthenticationPrincipal Caller caller, @Accepts({"limit", "cursor"}) Query query) {
        caller.requireEverywhere(Scope.ADMIN);
        Listing<Stored<Token>> page = records.list(Token.TYPE, Token.LIST, query.cursor(), query.limit());
        return new TokenPageJson()
                .items(page.items().stream().map(this::toJson).toList())
                .next(page.next());
    }

    @PostMapping
    ResponseEntity<TokenJson> create(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        caller.requireEverywhere(Scope.ADMIN);
        byte[] bytes = new byte[SECRET_BYTES];
        random.nextBytes(bytes);
        // The prefix lets a secret scanner find a token that was committed by mistake.
        String secret = "coffer_" + HexFormat.of().formatHex(bytes);
        Token token = validate(JsonBody.read(exchange.getRequest(), NewTokenJson.class), secret);
        if (records.hasAtLeast(MAX_TOKENS, Token.LIST)) {
            throw new LimitException("A repository may have " + MAX_TOKENS + " tokens.");
        }
        Stored<Token> stored = records.create(Token.TYPE, token);
        Remark.add(exchange, null, "Made " + describe(stored));
        return ResponseEntity.status(HttpStatus.CREATED)
                .contentType(MediaType.APPLICATION_JSON)
                .body(toJson(stored).token(secret));
    }

    @DeleteMapping("/{id}")
    ResponseEntity<Void> revoke(
            @AuthenticationPrincipal Caller caller, @PathVariable String id, ServerWebExchange exchange) {
        caller.requireEverywhere(Scope.ADMIN);
        Stored<Token> token = RandomId.parse(id)
                .flatMap(parsed -> records.find(Token.TYPE, parsed))
                .orElseThrow(() -> new NotFoundException("There is no token with the id " + Spelling.quote(id) + "."));
        records.update(Token.TYPE, token.id(), current -> current.revoked(clock.instant()));
        Remark.add(exchange, null, "Revoked " + describe(token));
        return ResponseEntity.noContent().build();
    }

    private static String describe(Stored<Token> stored) {
        Token token = stored.value();
        return "the token %s, %s, with %s"
                .formatted(stored.id(), Spelling.quote(token.name()), new Grant(token.jobs(), token.scopes()));
    }

    private Token validate(NewTokenJson json, String secret) {
        String name = JsonBody.required("name", json.getName());
        List<Scope> scopes = JsonBody.required("scopes", json.getScopes()).stream()
                .map(Scope::fromJson)
                .distinct()
                .toList();
        List<String> jobs = requireNonNullElse(json.getJobs(), List.of(Caller.ALL_JOBS));
        Instant now = clock.instant();
        check(
                !name.isBlank() && name.length() <= MAX_NAME_CHARS,
                "name must have 1 to " + MAX_NAME_CHARS + " characters");
        check(!scopes.isEmpty(), "scopes must have at least one of " + Arrays.toString(Scope.values()));
        check(!jobs.isEmpty() && jobs.size() <= MAX_PATTERNS, "jobs must have 1 to " + MAX_PATTERNS + " patterns");
        jobs.forEach(pattern -> check(
                JobPattern.isValid(pattern),
                "jobs has " + Spelling.quote(pattern) + ", which is not a job's name with up to three *"));
        check(json.getExpiresAt() == null || json.getExpiresAt().isAfter(now), "expiresAt is in the past");
        return new Token(name, jobs, scopes, Token.hash(secret), now, json.getExpiresAt(), null, null);
    }

    private static void check(boolean valid, String fault) {
        if (!valid) {
            throw new InvalidInputException("The field " + fault + ".");
        }
    }

    private TokenJson toJson(Stored<Token> stored) {
        Token token = stored.value();
        return new TokenJson()
                .id(stored.id().toString())
                .name(token.name())
                .jobs(token.jobs())
                .scopes(token.scopes().stream().map(Scope::toJson).toList())
                .createdAt(token.createdAt())
                .expiresAt(token.expiresAt())
                .lastUsedAt(use.last(stored))
                .revokedAt(token.revokedAt());
    }
}
