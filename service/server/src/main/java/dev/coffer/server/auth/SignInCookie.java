package dev.coffer.server.auth;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.coffer.crypto.KeyedHash;
import dev.coffer.repository.Repository;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.http.HttpCookie;
import org.springframework.http.ResponseCookie;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;

/**
 * A signed note of whom a browser stands for, and until when. The server keeps nothing, so a sign-in survives a
 * restart; the token behind it is looked up on every request.
 */
@Component
final class SignInCookie {
    private static final String NAME = "coffer-sign-in";
    private static final Duration LIFETIME = Duration.ofHours(12);
    private static final Pattern FORM = Pattern.compile("([0-9a-f]+)\\.(\\d{1,18})\\.[0-9a-f]+");

    private final KeyedHash signer;
    private final InstantSource clock;

    SignInCookie(Repository repository, InstantSource clock) {
        this.signer = repository.hashFor("coffer sign-in");
        this.clock = clock;
    }

    ResponseCookie issue(Caller caller, ServerHttpRequest request) {
        return cookie(sign(caller.subject(), clock.instant().plus(LIFETIME).getEpochSecond()), LIFETIME, request);
    }

    ResponseCookie removal(ServerHttpRequest request) {
        return cookie("", Duration.ZERO, request);
    }

    /** Empty if the request has no cookie that is genuine and current. */
    Optional<String> subject(ServerHttpRequest request) {
        HttpCookie cookie = request.getCookies().getFirst(NAME);
        Matcher parts = FORM.matcher(cookie == null ? "" : cookie.getValue());
        if (!parts.matches()) {
            return Optional.empty();
        }
        long expiry = Long.parseLong(parts.group(2));
        boolean genuine = MessageDigest.isEqual(
                sign(parts.group(1), expiry).getBytes(US_ASCII), parts.group().getBytes(US_ASCII));
        return genuine && clock.instant().getEpochSecond() < expiry ? Optional.of(parts.group(1)) : Optional.empty();
    }

    private String sign(String subject, long expiry) {
        String note = subject + "." + expiry;
        return note + "." + HexFormat.of().formatHex(signer.of(note.getBytes(US_ASCII)));
    }

    private static ResponseCookie cookie(String value, Duration lifetime, ServerHttpRequest request) {
        // The browser's Origin tells whether it uses TLS, also when a proxy ends that.
        boolean overTls = String.valueOf(request.getHeaders().getOrigin()).startsWith("https:");
        return ResponseCookie.from(NAME, value)
                .path("/api")
                .httpOnly(true)
                .sameSite("Strict")
                .secure(overTls)
                .maxAge(lifetime)
                .build();
    }
}
