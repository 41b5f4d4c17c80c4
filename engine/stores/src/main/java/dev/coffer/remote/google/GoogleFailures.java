package dev.coffer.remote.google;

import com.google.api.client.http.HttpResponseException;
import dev.coffer.error.LockedException;
import dev.coffer.error.StorageException;
import dev.coffer.error.UnavailableException;
import dev.coffer.remote.HttpTimes;
import dev.coffer.remote.RemoteOptions;
import dev.coffer.remote.cloud.Refusal;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns Google's refusals into typed errors. */
record GoogleFailures(RemoteOptions options) {
    private static final Pattern REASON = Pattern.compile("\"reason\"\\s*:\\s*\"(\\w{1,100})\"");

    /** The status and the reason are the same for a missing bucket: only the wording differs. */
    static boolean namesMissingObject(HttpResponseException e) {
        return e.getStatusCode() == 404 && text(e).contains("No such object");
    }

    StorageException of(HttpResponseException e, String path) {
        String reason = reason(e);
        if (reason.equals("retentionPolicyNotMet") || reason.equals("objectUnderActiveHold")) {
            return new LockedException(path + " in " + options.url() + " is under a retention policy or a hold.");
        }
        if (e.getStatusCode() == 400 && text(e).contains("MD5")) {
            return new UnavailableException(path + " was garbled on its way to " + options.url() + ".", null);
        }
        return new Refusal(
                        e.getStatusCode(),
                        reason,
                        HttpTimes.retryAfter(
                                name -> Optional.ofNullable(e.getHeaders().getFirstHeaderStringValue(name))))
                .toException(options, remedy(e.getStatusCode()));
    }

    private String remedy(int status) {
        return switch (status) {
            case 401, 403 ->
                "Check %s. The account needs the role Storage Object User on the bucket."
                        .formatted(options.setting("SECRET"));
            case 404 -> "Create the bucket, or check " + options.setting("URL") + ".";
            default -> "Check %s and %s.".formatted(options.setting("ENDPOINT"), options.setting("STORAGE_CLASS"));
        };
    }

    private static String reason(HttpResponseException e) {
        Matcher reason = REASON.matcher(text(e));
        return reason.find() ? reason.group(1) : "";
    }

    private static String text(HttpResponseException e) {
        return Objects.toString(e.getContent(), "");
    }
}
