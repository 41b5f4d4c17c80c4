package dev.coffer.server.setup;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How callers prove who they are, besides tokens. The package {@code auth} checks these.
 *
 * @param trustedProxies addresses and networks whose X-Forwarded-For is believed
 * @param oidc where people sign in, by a name of the operator's choice
 * @param ci whose identity tokens count as bearer tokens, likewise
 */
public record AccessSettings(
        @DefaultValue List<String> trustedProxies,
        @DefaultValue Map<String, OidcSettings> oidc,
        @DefaultValue Map<String, CiSettings> ci) {

    /** An OpenID Connect provider. */
    public record OidcSettings(
            @Nullable String label,
            @Nullable String issuer,
            @Nullable String clientId,
            @Nullable String clientSecret,
            @Nullable String clientSecretFile,
            @DefaultValue({"email", "profile"}) List<String> requestScopes,
            @DefaultValue List<RuleSettings> rules) {
        @Override
        public String toString() {
            return "the provider at " + issuer;
        }
    }

    /**
     * A CI service.
     *
     * @param shared whether strangers can get tokens from it too
     */
    public record CiSettings(
            @Nullable String issuer,
            @Nullable String audience,
            @DefaultValue("true") boolean shared,
            @DefaultValue List<RuleSettings> rules) {}

    /** Gives the scopes for the jobs to whoever has all the claims. */
    public record RuleSettings(
            @DefaultValue Map<String, String> claims,
            @DefaultValue List<String> jobs,
            @DefaultValue List<String> scopes) {}
}
