package dev.coffer.server.auth;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.coffer.crypto.KeyedHash;
import dev.coffer.encoding.Json;
import dev.coffer.repository.Keys;
import dev.coffer.repository.Repository;
import dev.coffer.server.setup.Settings;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpCookie;
import org.springframework.http.ResponseCookie;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.server.ServerWebExchange;

/** A value that a browser keeps for the server, and can read but not change. So any node can take its next request. */
final class SignedCookie<T> {
    private static final Pattern FORM = Pattern.compile("([\\w-]+)\\.(\\d{1,18})\\.[0-9a-f]+");

    record Kind<T>(String name, Class<T> type, String path, String sameSite, Duration lifetime) {}

    private final Kind<T> kind;
    private final Keys keys;
    private final @Nullable String publicUrl;
    private final InstantSource clock;

    SignedCookie(Kind<T> kind, Repository repository, Settings settings, InstantSource clock) {
        this.kind = kind;
        this.keys = repository.keys();
        this.publicUrl = settings.publicUrl();
        this.clock = clock;
    }

    void set(ServerWebExchange exchange, T value) {
        String encoded = Base64.getUrlEncoder().withoutPadding().encodeToString(Json.encode(value));
        send(exchange, sign(encoded, clock.instant().plus(kind.lifetime).getEpochSecond()), kind.lifetime);
    }

    void remove(ServerWebExchange exchange) {
        send(exchange, "", Duration.ZERO);
    }

    /** Empty if the request has no cookie that is genuine and current. */
    Optional<T> read(ServerHttpRequest request) {
        HttpCookie cookie = request.getCookies().getFirst(kind.name);
        Matcher parts = FORM.matcher(cookie == null ? "" : cookie.getValue());
        if (!parts.matches()) {
            return Optional.empty();
        }
        long expiry = Long.parseLong(parts.group(2));
        boolean genuine = MessageDigest.isEqual(
                sign(parts.group(1), expiry).getBytes(US_ASCII), parts.group().getBytes(US_ASCII));
        return genuine && clock.instant().getEpochSecond() < expiry
                ? Optional.of(Json.decode(Base64.getUrlDecoder().decode(parts.group(1)), kind.type))
                : Optional.empty();
    }

    /** The name is signed too, so that one kind of cookie cannot pass for another. */
    private String sign(String encoded, long expiry) {
        String note = encoded + "." + expiry;
        KeyedHash signer = keys.currentHashFor("coffer sign-in");
        return note + "." + HexFormat.of().formatHex(signer.of((kind.name + "=" + note).getBytes(US_ASCII)));
    }

    private void send(ServerWebExchange exchange, String value, Duration lifetime) {
        ServerHttpRequest request = exchange.getRequest();
        // These tell whether the browser uses TLS, also when a proxy ends that.
        String origin = request.getHeaders().getOrigin();
        boolean overTls = request.getSslInfo() != null
                || String.valueOf(origin == null ? publicUrl : origin).startsWith("https:");
        exchange.getResponse()
                .addCookie(ResponseCookie.from(kind.name, value)
                        .path(kind.path)
                        .httpOnly(true)
                        .sameSite(kind.sameSite)
                        .secure(overTls)
                        .maxAge(lifetime)
                        .build());
    }
}
