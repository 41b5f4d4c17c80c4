package dev.coffer.server.notification;

import dev.coffer.encoding.RandomId;
import dev.coffer.server.api.NotificationEventJson;
import dev.coffer.server.status.Finding;
import java.time.Instant;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One change in the state of a job or of the server.
 *
 * @param job as in its {@link Account}
 * @param code of the finding; null for a recovery
 */
record Notice(
        RandomId id,
        Instant at,
        String job,
        NotificationEventJson event,
        @Nullable String code,
        String detail) {
    /** Within what Slack and ntfy take in one message, whatever the characters. */
    private static final int MAX_DETAIL_CHARS = 1000;

    static Notice of(RandomId id, Instant now, String job, Finding error) {
        NotificationEventJson event = switch (error.code()) {
            case Finding.OVERDUE -> NotificationEventJson.OVERDUE;
            case Finding.SHRUNK -> NotificationEventJson.SHRUNK;
            default -> NotificationEventJson.FAILED;
        };
        String detail = StringUtils.abbreviateMiddle(error.detail(), " ... ", MAX_DETAIL_CHARS)
                .replaceAll("[\\p{Cc}\\p{Cf}\\p{Cs}&&[^\\n]]", " ");
        return new Notice(id, now, job, event, error.code(), detail);
    }

    static Notice ofRecovery(RandomId id, Instant now, String job) {
        return new Notice(id, now, job, NotificationEventJson.RECOVERED, null, "It has no error any more.");
    }

    boolean isAboutServer() {
        return job.equals(Account.SERVER);
    }

    /** Safe in a header: a job's name has only letters, digits and . _ - */
    String title() {
        return (isAboutServer() ? "The backup server " : "Backup job " + job + " ")
                + switch (code) {
                    case null -> "has recovered";
                    case Finding.FAILED -> "has failed";
                    case Finding.OVERDUE -> "is overdue";
                    case Finding.SHRUNK -> "has shrunk";
                    case Finding.DRILL_FAILED -> "has failed its restore drill";
                    case Finding.SNAPSHOT_DAMAGED -> "has a damaged snapshot";
                    case Finding.STORE_UNREACHABLE -> "cannot reach its store";
                    case Finding.READ_ONLY -> "may no longer write";
                    case Finding.DAMAGE -> "has found damage";
                    default -> "needs attention";
                };
    }
}
