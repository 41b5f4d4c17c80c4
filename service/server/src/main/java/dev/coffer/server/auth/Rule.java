package dev.coffer.server.auth;

import dev.coffer.crypto.Sha256;
import dev.coffer.encoding.Json;
import dev.coffer.server.setup.AccessSettings;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.util.PatternMatchUtils;

/**
 * Gives a grant to whoever has all of some claims.
 *
 * @param id changes with anything that the rule says, so that a cookie cannot keep an old rule alive
 * @param claims values in which {@code *} stands for any characters
 */
record Rule(String id, Map<String, String> claims, Grant grant) {
    /** All their ids must fit in a cookie. */
    static final int MAX_FOR_A_PROVIDER = 100;

    private static final int ID_BYTES = 8;

    /**
     * Checks an issuer's rules.
     *
     * @param trusted whose word the rules take
     */
    static List<Rule> parseAll(
            Setting setting, List<AccessSettings.RuleSettings> rules, String trusted, List<Scope> defaultScopes) {
        setting.check(!rules.isEmpty(), "is empty, so nobody could get in. Add a rule.");
        return IntStream.range(0, rules.size())
                .mapToObj(index -> parse(setting.item(index), rules.get(index), trusted, defaultScopes))
                .toList();
    }

    boolean matches(Claims given) {
        return claims.entrySet().stream()
                .allMatch(wanted -> given.texts(wanted.getKey()).stream()
                        .anyMatch(text -> PatternMatchUtils.simpleMatch(wanted.getValue(), text)));
    }

    private static Rule parse(
            Setting setting, AccessSettings.RuleSettings rule, String trusted, List<Scope> defaultScopes) {
        Setting claims = setting.child("claims");
        claims.check(!rule.claims().isEmpty(), "is empty, so the rule would let anybody in. Name a claim.");
        rule.claims().forEach((name, value) -> {
            claims.check(!name.matches(".*(\\.\\d+|\\[\\d+])"), "has a list. Write one rule for each value.");
            claims.child(name).required(value);
        });
        setting.child("jobs")
                .check(
                        !rule.jobs().isEmpty() && rule.jobs().stream().allMatch(JobPattern::isValid),
                        "must list names of jobs, each with up to three *. For all jobs, write [\"*\"].");
        List<Scope> scopes = rule.scopes().isEmpty()
                ? defaultScopes
                : Stream.of(Scope.values())
                        .filter(scope -> rule.scopes().contains(scope.toString()))
                        .toList();
        setting.child("scopes")
                .check(
                        !scopes.isEmpty()
                                && scopes.size() >= Set.copyOf(rule.scopes()).size(),
                        "must list some of " + Arrays.toString(Scope.values()) + ".");
        byte[] hash = Sha256.of(Json.encode(List.of(trusted, new TreeMap<>(rule.claims()), rule.jobs(), scopes)));
        return new Rule(HexFormat.of().formatHex(hash, 0, ID_BYTES), rule.claims(), new Grant(rule.jobs(), scopes));
    }
}
