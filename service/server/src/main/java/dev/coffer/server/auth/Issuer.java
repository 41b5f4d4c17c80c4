package dev.coffer.server.auth;

import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jose.util.JSONObjectUtils;
import com.nimbusds.jose.util.ResourceRetriever;
import dev.coffer.concurrent.Background;
import dev.coffer.encoding.Spelling;
import java.io.IOException;
import java.net.URI;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.security.oauth2.core.OAuth2TokenValidator;
import org.springframework.security.oauth2.jose.jws.SignatureAlgorithm;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;

/** A configured signer of identity tokens. It is first asked when it is needed, so the server starts without it. */
final class Issuer {
    static final Duration TIME_LIMIT = Duration.ofSeconds(10);
    static final Duration RETRY_AFTER = Duration.ofSeconds(5);

    private static final Logger LOG = LoggerFactory.getLogger(Issuer.class);
    private static final Duration KEYS_OUTLAST_AN_OUTAGE = Duration.ofHours(1);
    private static final int MAX_DOCUMENT_BYTES = 1 << 20;
    private static final Pattern SAFE_URL =
            Pattern.compile("(https://[\\w.:\\[\\]-]+|http://(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?)(/[!-~]*)?");

    /** The issuer did not say where its keys and endpoints are. The log has the cause. */
    static final class UnreachableException extends RuntimeException {}

    private record Discovery(Map<String, Object> metadata, JWKSource<SecurityContext> keys) {}

    private final String url;
    private final InstantSource clock;
    private @Nullable CompletableFuture<Discovery> discovery;
    private volatile Instant failedAt = Instant.EPOCH;

    Issuer(Setting setting, @Nullable String url, InstantSource clock) {
        this.url = setting.required(url);
        this.clock = clock;
        setting.check(SAFE_URL.matcher(this.url).matches(), "must be an https:// address, just as in the claim iss.");
    }

    String url() {
        return url;
    }

    Map<String, Object> metadata() {
        return discovered().metadata();
    }

    /** Takes only signatures by one of the issuer's public keys. */
    Jwt decode(String token, OAuth2TokenValidator<Jwt> validator) {
        NimbusJwtDecoder decoder = NimbusJwtDecoder.withJwkSource(discovered().keys())
                .jwsAlgorithms(algorithms -> algorithms.addAll(List.of(SignatureAlgorithm.values())))
                .build();
        decoder.setJwtValidator(validator);
        return decoder.decode(token);
    }

    private Discovery discovered() {
        try {
            return currentDiscovery().join();
        } catch (CompletionException e) {
            throw new UnreachableException();
        }
    }

    /** All callers share one attempt, and its failure too for a while. */
    private synchronized CompletableFuture<Discovery> currentDiscovery() {
        if (discovery == null
                || (discovery.isCompletedExceptionally()
                        && Duration.between(failedAt, clock.instant()).abs().compareTo(RETRY_AFTER) >= 0)) {
            discovery = Background.supply(this::discover)
                    .orTimeout(TIME_LIMIT.toSeconds(), TimeUnit.SECONDS)
                    .whenComplete((found, failure) -> {
                        if (failure != null) {
                            failedAt = clock.instant();
                            LOG.warn(
                                    "The issuer {} cannot be used. {}",
                                    url,
                                    ExceptionUtils.getRootCauseMessage(failure));
                        }
                    });
        }
        return discovery;
    }

    private Discovery discover() {
        int millis = (int) TIME_LIMIT.toMillis() / 2;
        ResourceRetriever web = new DefaultResourceRetriever(millis, millis, MAX_DOCUMENT_BYTES);
        try {
            URI document = URI.create(url.replaceFirst("/$", "") + "/.well-known/openid-configuration");
            Map<String, Object> metadata =
                    JSONObjectUtils.parse(web.retrieveResource(document.toURL()).getContent());
            if (!url.equals(metadata.get("issuer"))) {
                throw new IOException("It calls itself %s. Configure just that."
                        .formatted(Spelling.quote(String.valueOf(metadata.get("issuer")))));
            }
            for (String endpoint : List.of("jwks_uri", "token_endpoint", "userinfo_endpoint")) {
                if (metadata.get(endpoint) instanceof String address
                        && !SAFE_URL.matcher(address).matches()) {
                    throw new IOException("Its " + endpoint + " is not https.");
                }
            }
            URI keys = URI.create(String.valueOf(metadata.get("jwks_uri")));
            return new Discovery(
                    metadata,
                    JWKSourceBuilder.create(keys.toURL(), web)
                            .refreshAheadCache(false)
                            .rateLimited(RETRY_AFTER.toMillis())
                            .outageTolerant(KEYS_OUTLAST_AN_OUTAGE.toMillis())
                            .build());
        } catch (IOException | ParseException e) {
            throw new CompletionException(e);
        }
    }
}
