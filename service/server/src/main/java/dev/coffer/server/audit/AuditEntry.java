package dev.coffer.server.audit;

import dev.coffer.server.api.AuditEntryJson;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One request in the audit log. The members are those of the API. */
record AuditEntry(
        Instant time,
        String actor,
        String subject,
        String address,
        String action,
        @Nullable String job,
        String request,
        int status,
        @Nullable String detail) {

    AuditEntryJson toJson() {
        return new AuditEntryJson()
                .time(time)
                .actor(actor)
                .subject(subject)
                .address(address)
                .action(AuditEntryJson.ActionEnum.fromValue(action))
                .job(job)
                .request(request)
                .status(status)
                .detail(detail);
    }
}
