package dev.coffer.server.auth;

import java.util.Map;

/** Anybody can have GitHub or GitLab sign a token, for any audience, branch or workflow. Only these claims are not theirs to choose. */
final class RepositoryPin {
    private static final String EXACT = "[^*]+";

    /** The owner must be whole before a star: {@code acme*} would let in {@code acme-impostor}. */
    private static final String UNDER_AN_OWNER = "[^*/]+/.*";

    private static final Map<String, String> FORMS = Map.of(
            "repository", UNDER_AN_OWNER,
            "repository_id", EXACT,
            "repository_owner", EXACT,
            "repository_owner_id", EXACT,
            "project_path", UNDER_AN_OWNER,
            "project_id", EXACT,
            "namespace_path", EXACT + "|" + UNDER_AN_OWNER,
            "namespace_id", EXACT,
            "sub", "(repo|project_path):" + UNDER_AN_OWNER);

    private RepositoryPin() {}

    static boolean isIn(Map<String, String> claims) {
        return FORMS.entrySet().stream()
                .anyMatch(form -> claims.getOrDefault(form.getKey(), "").matches(form.getValue()));
    }
}
