package dev.coffer.remote.cloud;

import dev.coffer.error.StorageException;
import dev.coffer.error.UnavailableException;
import dev.coffer.remote.RemoteOptions;
import java.time.Duration;

/**
 * A service's reply that is no success.
 *
 * @param reason the service's name for it, or nothing
 */
public record Refusal(int status, String reason, Duration retryAfter) {
    /** Its exception keeps no cause: an SDK's message may hold the request's signature. */
    public StorageException toException(RemoteOptions options, String remedy) {
        String message = "%s answered %s.".formatted(options.url(), (status + " " + reason).strip());
        return status == 408 || status == 429 || (status >= 500 && status != 501)
                ? new UnavailableException(message, null, retryAfter)
                : new StorageException((message + " " + remedy).strip());
    }
}
