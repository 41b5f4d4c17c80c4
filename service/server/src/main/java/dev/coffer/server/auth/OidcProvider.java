package dev.coffer.server.auth;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.server.setup.AccessSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.security.oauth2.client.oidc.authentication.OidcIdTokenValidator;
import org.springframework.security.oauth2.client.registration.ClientRegistration;
import org.springframework.security.oauth2.client.registration.ClientRegistrations;
import org.springframework.security.oauth2.core.ClientAuthenticationMethod;
import org.springframework.security.oauth2.jwt.Jwt;

/** An OpenID Connect provider through which people sign in. */
final class OidcProvider {
    static final String START_PATH = "/oauth2/authorization/";
    static final String RETURN_PATH = "/login/oauth2/code/";

    private static final int MAX_NAME_CHARS = 100;

    private final String name;
    private final String label;
    private final String publicUrl;
    private final Issuer issuer;
    private final String clientId;
    private final String clientSecret;
    private final Set<String> requestScopes = new LinkedHashSet<>(List.of("openid"));
    private final List<Rule> rules;
    private final InstantSource clock;

    OidcProvider(
            Setting setting,
            String name,
            AccessSettings.OidcSettings settings,
            @Nullable String publicUrl,
            InstantSource clock) {
        this.name = name;
        this.label = requireNonNullElse(settings.label(), name);
        this.publicUrl = String.valueOf(publicUrl);
        this.issuer = new Issuer(setting.child("issuer"), settings.issuer(), clock);
        this.clientId = setting.child("client-id").required(settings.clientId());
        this.clientSecret = secretOf(setting, settings);
        this.requestScopes.addAll(settings.requestScopes());
        this.rules = Rule.parseAll(setting.child("rules"), settings.rules(), issuer.url() + " " + clientId, List.of());
        this.clock = clock;
        setting.check(rules.size() <= Rule.MAX_FOR_A_PROVIDER, "may have " + Rule.MAX_FOR_A_PROVIDER + " rules.");
        setting.check(
                this.publicUrl.matches("https?://[\\w.:\\[\\]-]+"),
                "needs coffer.public-url, the address at which browsers reach Coffer, such as https://coffer.example.com.");
    }

    String name() {
        return name;
    }

    String label() {
        return label;
    }

    List<Rule> rules() {
        return rules;
    }

    /** At the host that the provider sends the browser back to, or the cookie would not come back. */
    String startUrl() {
        return publicUrl + START_PATH + name;
    }

    /** May wait for the provider. */
    ClientRegistration registration() {
        ClientRegistration.Builder registration = ClientRegistrations.fromOidcConfiguration(issuer.metadata())
                .registrationId(name)
                .clientId(clientId)
                .clientSecret(clientSecret)
                .scope(requestScopes)
                .redirectUri(publicUrl + RETURN_PATH + name)
                .clientSettings(ClientRegistration.ClientSettings.builder()
                        .requireProofKey(true)
                        .build());
        if (clientSecret.isEmpty()) {
            registration.clientAuthenticationMethod(ClientAuthenticationMethod.NONE);
        }
        return registration.build();
    }

    Jwt decodeIdToken(String token) {
        OidcIdTokenValidator validator = new OidcIdTokenValidator(registration());
        validator.setClock(clock.withZone(ZoneOffset.UTC));
        return issuer.decode(token, validator);
    }

    Caller person(Claims claims, List<Rule> matched) {
        String subject = claims.first("sub").orElseThrow();
        return new Caller(
                "oidc:" + name + ":" + subject,
                StringUtils.abbreviate(
                        claims.first("email", "preferred_username", "name").orElse(subject), MAX_NAME_CHARS),
                matched.stream().map(Rule::grant).toList());
    }

    /** Empty for a public client. */
    private static String secretOf(Setting setting, AccessSettings.OidcSettings settings) {
        if (settings.clientSecretFile() == null) {
            return requireNonNullElse(settings.clientSecret(), "").strip();
        }
        Setting file = setting.child("client-secret-file");
        file.check(settings.clientSecret() == null, "is set, and so is client-secret. Set only one.");
        try {
            return file.required(
                    Files.readString(Path.of(settings.clientSecretFile())).replace("\uFEFF", ""));
        } catch (IOException e) {
            throw file.fault("names a file that cannot be read as UTF-8 text.");
        }
    }
}
