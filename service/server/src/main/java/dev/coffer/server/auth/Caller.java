package dev.coffer.server.auth;

import java.util.List;
import java.util.stream.Collectors;

/**
 * Whoever made a request.
 *
 * @param subject what stands for them: a token's id, a hash of the admin token, a person's or a pipeline's id
 * @param grants each counts alone, so the scopes of one never reach the jobs of another
 */
public record Caller(String subject, String name, List<Grant> grants) {
    static final String ALL_JOBS = "*";

    public Caller(String subject, String name, List<String> jobs, List<Scope> scopes) {
        this(subject, name, List.of(new Grant(jobs, scopes)));
    }

    /** The server itself, acting on what the operator or an admin has set up. */
    public static Caller server(String name) {
        return new Caller("server", name, List.of(ALL_JOBS), List.of(Scope.ADMIN));
    }

    /** Of all grants together, and so only for showing. */
    public List<String> jobs() {
        return grants.stream()
                .flatMap(grant -> grant.jobs().stream())
                .distinct()
                .toList();
    }

    /** Of all grants together, and so only for showing. */
    public List<Scope> scopes() {
        return grants.stream()
                .flatMap(grant -> grant.scopes().stream())
                .distinct()
                .toList();
    }

    public boolean has(Scope scope) {
        return grants.stream().anyMatch(grant -> grant.has(scope));
    }

    public boolean may(Scope scope, String job) {
        return grants.stream().anyMatch(grant -> grant.has(scope) && grant.covers(job));
    }

    public boolean mayEverywhere(Scope scope) {
        return grants.stream()
                .anyMatch(grant -> grant.has(scope) && grant.jobs().contains(ALL_JOBS));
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
            String held = grants.stream().map(Grant::toString).collect(Collectors.joining(", and "));
            throw Refusals.forbidden("This needs the scope %s. You have %s.".formatted(needed, held));
        }
    }
}
