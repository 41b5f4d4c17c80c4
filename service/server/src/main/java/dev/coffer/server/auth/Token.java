package dev.coffer.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.coffer.crypto.Sha256;
import dev.coffer.records.RecordType;
import dev.coffer.records.Records;
import dev.coffer.store.ObjectKind;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A token as the repository keeps it. Its secret is 192 random bits, so a plain hash hides it well. */
record Token(
        String name,
        List<String> jobs,
        List<Scope> scopes,
        String secretSha256,
        Instant createdAt,
        @Nullable Instant expiresAt,
        @Nullable Instant lastUsedAt,
        @Nullable Instant revokedAt) {
    static final String LIST = "tokens";
    static final RecordType<Token> TYPE = new RecordType<>(
            ObjectKind.SETTING,
            "token",
            Token.class,
            token -> List.of(LIST, Records.LASTING, listOfSecret(token.secretSha256)));

    static String listOfSecret(String secretSha256) {
        return "token/" + secretSha256;
    }

    static String hash(String secret) {
        return HexFormat.of().formatHex(Sha256.of(secret.getBytes(UTF_8)));
    }

    Token usedAt(Instant moment) {
        return new Token(name, jobs, scopes, secretSha256, createdAt, expiresAt, moment, revokedAt);
    }

    Token revoked(Instant moment) {
        return new Token(
                name,
                jobs,
                scopes,
                secretSha256,
                createdAt,
                expiresAt,
                lastUsedAt,
                requireNonNullElse(revokedAt, moment));
    }
}
