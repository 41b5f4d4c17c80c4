package dev.coffer.server.auth;

import dev.coffer.encoding.Json;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.DamagedException;
import dev.coffer.server.setup.Settings;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The OIDC providers and CI services that the operator has configured. No other is ever asked anything. */
@Component
final class Issuers {
    private record Unverified(@Nullable String iss) {}

    private final List<OidcProvider> providers = new ArrayList<>();
    private final Map<String, CiIssuer> ciByUrl = new HashMap<>();

    Issuers(Settings settings, InstantSource clock) {
        settings.access()
                .oidc()
                .forEach((name, provider) -> providers.add(
                        new OidcProvider(named("oidc", name), name, provider, settings.publicUrl(), clock)));
        settings.access().ci().forEach((name, service) -> {
            Setting setting = named("ci", name);
            CiIssuer issuer = new CiIssuer(setting, name, service, clock);
            setting.check(
                    ciByUrl.put(issuer.url(), issuer) == null, "has the same issuer as another. Join their rules.");
        });
    }

    List<OidcProvider> providers() {
        return providers;
    }

    Optional<OidcProvider> provider(String name) {
        return providers.stream()
                .filter(provider -> provider.name().equals(name))
                .findFirst();
    }

    CiIssuer ciIssuerOf(String jwt) {
        String claimed;
        try {
            claimed =
                    String.valueOf(Json.decode(Base64.getUrlDecoder().decode(jwt.split("\\.", -1)[1]), Unverified.class)
                            .iss());
        } catch (DamagedException | IllegalArgumentException e) {
            throw Refusals.unauthorized("The identity token is malformed.");
        }
        return Optional.ofNullable(ciByUrl.get(claimed))
                .orElseThrow(() -> Refusals.unauthorized(
                        "This server takes no identity tokens from the issuer " + Spelling.quote(claimed) + "."));
    }

    private static Setting named(String kind, String name) {
        Setting setting = new Setting("coffer.access").child(kind).child(name);
        setting.check(
                name.matches("[a-z0-9-]{1,40}"), "must have a name of up to 40 small letters, digits and hyphens.");
        return setting;
    }
}
