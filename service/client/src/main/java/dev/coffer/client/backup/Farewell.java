package dev.coffer.client.backup;

import dev.coffer.client.api.Refused;
import dev.coffer.client.api.Request;
import dev.coffer.client.api.Unreachable;
import java.time.Duration;
import org.apache.commons.lang3.StringUtils;

/** Requests that may as well fail, since the server times out what it does not hear of. */
final class Farewell {
    private static final Duration TIMEOUT = Duration.ofSeconds(8);
    private static final int MAX_REASON_CHARS = 1000;

    private Farewell() {}

    /** The job's status and notifications then tell of the failure. */
    static void giveUp(Request delete, RuntimeException failure) {
        attempt(delete.query(
                "failure", StringUtils.abbreviate(String.valueOf(failure.getMessage()), MAX_REASON_CHARS)));
    }

    static void attempt(Request request) {
        try {
            request.once().timeout(TIMEOUT).exchange();
        } catch (Unreachable | Refused e) {
            // The work's own requests meet the same failure, and tell of it.
        }
    }
}
