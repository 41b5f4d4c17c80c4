package dev.coffer.server.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.server.setup.AccessSettings;
import java.net.URL;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CiIssuerTest {
    private static final String URL = "https://ci.example.com";

    @ParameterizedTest
    @CsvSource({
        "repository, acme/shop",
        "repository, acme/*",
        "repository_owner_id, 65",
        "project_path, acme/db/*",
        "namespace_path, acme",
        "sub, repo:acme@65/*",
        "sub, project_path:acme/shop:ref_type:branch:ref:*"
    })
    void aRuleThatNamesTheOwnerIsTaken(String claim, String value) {
        assertThat(issuer(URL, true, rule(claim, value)).url()).isEqualTo(URL);
    }

    @ParameterizedTest
    @CsvSource({
        "ref, refs/heads/main",
        "job_workflow_ref, acme/shared/.github/workflows/backup.yml@refs/heads/main",
        "repository, *",
        "repository, */shop",
        "repository, acme*",
        "repository, acme*/shop",
        "repository_id, 7*",
        "namespace_path, acme*",
        "sub, repo:*",
        "sub, *:ref:refs/heads/main",
        "sub, environment:acme/production"
    })
    void aRuleThatAStrangerCanMeetIsRefused(String claim, String value) {
        assertThatThrownBy(() -> issuer(URL, true, rule(claim, value))).hasMessageContaining("ci.rules[0] would let");
    }

    @Test
    void onlyAnIssuerOfOnesOwnNeedsNoOwner() {
        assertThat(issuer(URL, false, rule("pipeline", "nightly")).url()).isEqualTo(URL);
        assertThatThrownBy(() -> issuer("https://gitlab.com", false, rule("ref", "main")))
                .hasMessageContaining("would let");
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://ci.example.com", "http://localhost.example.com", "ci.example.com", " "})
    void anIssuerNeedsTls(String url) {
        assertThatThrownBy(() -> issuer(url, true, rule("project_id", "1"))).hasMessageContaining("ci.issuer");
    }

    @Test
    void aFaultInARuleIsNamed() {
        Map<String, String> claims = Map.of("project_id", "1");
        Map.of(
                        "rules[0].claims is empty", new AccessSettings.RuleSettings(Map.of(), List.of("db"), List.of()),
                        "rules[0].claims has a list", rule("ref.0", "main"),
                        "rules[0].claims.project_id is missing", rule("project_id", ""),
                        "rules[0].jobs", new AccessSettings.RuleSettings(claims, List.of(), List.of()),
                        "rules[0].scopes",
                                new AccessSettings.RuleSettings(claims, List.of("db"), List.of("read", "root")))
                .forEach((fault, rule) ->
                        assertThatThrownBy(() -> issuer(URL, true, rule)).hasMessageContaining(fault));
    }

    private static AccessSettings.RuleSettings rule(String claim, String value) {
        return new AccessSettings.RuleSettings(Map.of(claim, value), List.of("db"), List.of());
    }

    private static CiIssuer issuer(String url, boolean shared, AccessSettings.RuleSettings rule) {
        return new CiIssuer(
                new Setting("ci"),
                "ci",
                new AccessSettings.CiSettings(url, "coffer", shared, List.of(rule)),
                InstantSource.system());
    }
}
