package dev.coffer.server.auth;

import dev.coffer.server.api.GrantJson;
import java.util.List;

/**
 * Scopes for some jobs.
 *
 * @param jobs names in which {@code *} stands for any characters
 */
public record Grant(List<String> jobs, List<Scope> scopes) {
    boolean has(Scope scope) {
        return scopes.stream().anyMatch(held -> held.includes(scope));
    }

    boolean covers(String job) {
        return jobs.stream().anyMatch(pattern -> JobPattern.matches(pattern, job));
    }

    GrantJson toJson() {
        return new GrantJson()
                .jobs(jobs)
                .scopes(scopes.stream().map(Scope::toJson).toList());
    }

    @Override
    public String toString() {
        return scopes + " for the jobs " + jobs;
    }
}
