package dev.coffer.server.auth;

import dev.coffer.server.http.Refusal;
import java.util.List;
import org.springframework.http.HttpStatus;

/**
 * Whoever made a request.
 *
 * @param subject what a sign-in stands for: a token's id, or a hash of the admin token
 * @param jobs names in which {@code *} stands for any characters
 */
public record Caller(String subject, String name, List<String> jobs, List<Scope> scopes) {
    static final String ALL_JOBS = "*";

    /** The server itself, acting on what the operator or an admin has set up. */
    public static Caller server(String name) {
        return new Caller("server", name, List.of(ALL_JOBS), List.of(Scope.ADMIN));
    }

    public boolean has(Scope scope) {
        return scopes.stream().anyMatch(held -> held.includes(scope));
    }

    public boolean may(Scope scope, String job) {
        return has(scope) && jobs.stream().anyMatch(pattern -> JobPattern.matches(pattern, job));
    }

    public boolean mayEverywhere(Scope scope) {
        return has(scope) && jobs.contains(ALL_JOBS);
    }

    public void require(Scope scope) {
        refuseUnless(has(scope), scope.toString());
    }

    public void require(Scope scope, String job) {
        refuseUnless(may(scope, job), scope + " for the job " + job);
    }

    public void requireEverywhere(Scope scope) {
        refuseUnless(mayEverywhere(scope), scope + " for all jobs");
    }

    private void refuseUnless(boolean allowed, String needed) {
        if (!allowed) {
            throw new Refusal(
                    HttpStatus.FORBIDDEN,
                    "forbidden",
                    "This needs the scope %s. The token has %s for the jobs %s.".formatted(needed, scopes, jobs));
        }
    }
}
