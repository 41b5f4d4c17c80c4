package dev.coffer.server.auth;

import dev.coffer.encoding.Spelling;
import dev.coffer.server.http.Refusal;
import dev.coffer.server.setup.AccessSettings;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.security.oauth2.core.DelegatingOAuth2TokenValidator;
import org.springframework.security.oauth2.core.OAuth2Error;
import org.springframework.security.oauth2.core.OAuth2ErrorCodes;
import org.springframework.security.oauth2.core.OAuth2TokenValidator;
import org.springframework.security.oauth2.core.OAuth2TokenValidatorResult;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtAudienceValidator;
import org.springframework.security.oauth2.jwt.JwtException;
import org.springframework.security.oauth2.jwt.JwtIssuerValidator;
import org.springframework.security.oauth2.jwt.JwtTimestampValidator;
import org.springframework.security.oauth2.jwt.JwtValidationException;

/** A CI service whose identity tokens count as bearer tokens. */
final class CiIssuer {
    static final String SUBJECT_PREFIX = "ci:";

    private static final Set<String> OPEN_TO_ALL =
            Set.of("https://token.actions.githubusercontent.com", "https://gitlab.com");

    private final String name;
    private final Issuer issuer;
    private final List<Rule> rules;
    private final OAuth2TokenValidator<Jwt> validator;

    CiIssuer(Setting setting, String name, AccessSettings.CiSettings settings, InstantSource clock) {
        this.name = name;
        this.issuer = new Issuer(setting.child("issuer"), settings.issuer(), clock);
        this.rules = Rule.parseAll(setting.child("rules"), settings.rules(), issuer.url(), List.of(Scope.APPEND));
        for (int index = 0; index < rules.size(); index++) {
            setting.child("rules")
                    .item(index)
                    .check(
                            RepositoryPin.isIn(rules.get(index).claims())
                                    || !(settings.shared() || OPEN_TO_ALL.contains(issuer.url())),
                            "would let anybody's repository in. Add a claim that names yours or its owner in full, such as "
                                    + "repository_id or project_id. See docs/access.md.");
        }
        JwtTimestampValidator times = new JwtTimestampValidator();
        times.setAllowEmptyExpiryClaim(false);
        times.setClock(clock.withZone(ZoneOffset.UTC));
        this.validator = new DelegatingOAuth2TokenValidator<>(
                new JwtIssuerValidator(issuer.url()),
                explained(
                        times,
                        "It has expired, has no expiry, or is not valid yet. Get a new one just before the request."),
                explained(
                        new JwtAudienceValidator(setting.child("audience").required(settings.audience())),
                        "Its audience is not the one that this server is configured with."));
    }

    String url() {
        return issuer.url();
    }

    Caller identify(String token, ServerHttpRequest request) {
        Claims claims = new Claims(verify(token, request).getClaims());
        String subject = claims.first("sub").orElseThrow(() -> refusal("It has no subject."));
        List<Grant> grants = rules.stream()
                .filter(rule -> rule.matches(claims))
                .map(Rule::grant)
                .toList();
        if (grants.isEmpty()) {
            throw Refusals.forbidden(
                    "The identity token of %s is genuine, but no rule of this server matches its claims."
                            .formatted(Spelling.quote(subject)));
        }
        // The same for every token of one pipeline, which so can resume its staged upload.
        String pipeline = claims.first("repository_id", "project_id").orElse(subject)
                + claims.first("run_id", "pipeline_id").map(run -> ":" + run).orElse("");
        return new Caller(
                SUBJECT_PREFIX + name + ":" + pipeline,
                claims.first("repository", "project_path").orElse(subject),
                grants);
    }

    private Jwt verify(String token, ServerHttpRequest request) {
        try {
            return issuer.decode(token, validator);
        } catch (JwtValidationException e) {
            throw refusal(
                    e.getErrors().stream().map(OAuth2Error::getDescription).collect(Collectors.joining(" ")));
        } catch (BadJwtException e) {
            throw refusal("It is malformed, or not signed with a key of its issuer.");
        } catch (JwtException | Issuer.UnreachableException e) {
            throw Refusals.forNow(
                    request,
                    HttpStatus.SERVICE_UNAVAILABLE,
                    "issuer-unreachable",
                    Issuer.RETRY_AFTER,
                    "The key of the identity token could not be fetched from " + issuer.url() + ".");
        }
    }

    private static Refusal refusal(String reason) {
        return Refusals.unauthorized("The identity token is refused. " + reason);
    }

    private static OAuth2TokenValidator<Jwt> explained(OAuth2TokenValidator<Jwt> validator, String fault) {
        return jwt -> validator.validate(jwt).hasErrors()
                ? OAuth2TokenValidatorResult.failure(new OAuth2Error(OAuth2ErrorCodes.INVALID_TOKEN, fault, null))
                : OAuth2TokenValidatorResult.success();
    }
}
