package dev.coffer.client.api;

import dev.coffer.error.DamagedException;
import java.net.http.HttpResponse;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** The server, or a proxy before it, answered with an error. */
public final class Refused extends RuntimeException {
    private static final Set<Integer> PASSING_STATUSES = Set.of(408, 429, 502, 503, 504);

    /** An upload gets these with 507. */
    private static final Set<String> PASSING_CODES = Set.of("busy", "storage", "store-unavailable", "out-of-cluster");

    private final int status;
    private final String code;

    private Refused(int status, String code, String detail) {
        super(detail);
        this.status = status;
        this.code = code;
    }

    public static Refused forToken(String detail) {
        return new Refused(401, "unauthorized", detail);
    }

    /** Damage is thrown as the engine knows it, so that a restore goes on with the other files. */
    public static RuntimeException of(JsonNode problem) {
        String code = problem.path("code").asString();
        String detail = problem.path("detail").asString();
        return code.equals("damaged")
                ? new DamagedException(detail)
                : new Refused(problem.path("status").asInt(), code, detail);
    }

    static Refused byOther(HttpResponse<?> reply) {
        int status = reply.statusCode();
        String advice = reply.headers()
                .firstValue("Location")
                .map(place ->
                        "It points to " + place + ", but a token follows no redirect. Correct the server's address.")
                .orElse(
                        status == 413
                                ? "A proxy limits the size of requests. Let it pass 20 MB."
                                : "Check the address, and try `coffer doctor`.");
        return new Refused(
                status,
                "",
                "%s answered with %d, and not as Coffer does. %s"
                        .formatted(reply.uri().getAuthority(), status, advice));
    }

    public int status() {
        return status;
    }

    public boolean is(String otherCode) {
        return code.equals(otherCode);
    }

    public boolean concernsTheToken() {
        return !code.isEmpty() && (status == 401 || status == 403);
    }

    boolean mayPass() {
        return PASSING_STATUSES.contains(status) || PASSING_CODES.contains(code);
    }
}
