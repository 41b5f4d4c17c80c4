package dev.coffer.server.status;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.coffer.server.api.FindingJson;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Something that is wrong.
 *
 * @param code its kind, for programs
 * @param detail what is wrong and what to do
 */
public record Finding(
        String code,
        Severity severity,
        String detail,
        @Nullable Instant since) {
    public static final String FAILED = "failed";
    public static final String OVERDUE = "overdue";
    public static final String SHRUNK = "shrunk";
    public static final String DRILL_FAILED = "drill-failed";
    public static final String SNAPSHOT_DAMAGED = "snapshot-damaged";
    public static final String STORE_UNREACHABLE = "store-unreachable";
    public static final String READ_ONLY = "read-only";
    public static final String DAMAGE = "damage";

    /** An error makes the status not ok, and is sent to the channels. */
    public enum Severity {
        ERROR,
        WARNING
    }

    public static Finding error(String code, String detail, @Nullable Instant since) {
        return new Finding(code, Severity.ERROR, detail, since);
    }

    public static Finding warning(String code, String detail, @Nullable Instant since) {
        return new Finding(code, Severity.WARNING, detail, since);
    }

    @JsonIgnore
    public boolean isError() {
        return severity == Severity.ERROR;
    }

    FindingJson toJson(@Nullable String job) {
        return new FindingJson()
                .code(code)
                .severity(FindingJson.SeverityEnum.valueOf(severity.name()))
                .job(job)
                .detail(detail)
                .since(since);
    }
}
