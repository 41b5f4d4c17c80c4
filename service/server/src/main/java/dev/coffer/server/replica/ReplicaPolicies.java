package dev.coffer.server.replica;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.encoding.Spelling;
import dev.coffer.error.InvalidInputException;
import dev.coffer.error.SetupException;
import dev.coffer.replica.ReplicaPolicy;
import dev.coffer.server.api.RetentionJson;
import dev.coffer.server.auth.JobPattern;
import dev.coffer.server.job.JobSettings;
import dev.coffer.server.setup.ReplicaSettings;
import java.time.ZoneId;
import java.util.regex.Pattern;

/** Checks the operator's settings for a replica. */
final class ReplicaPolicies {
    /** A variable's name could not tell a dash from the dot between two settings. */
    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9]{0,39}");

    private static final String DEFAULT_DELAY = "P30D";

    private ReplicaPolicies() {}

    static ReplicaPolicy of(String name, ReplicaSettings settings, ZoneId zone) {
        if (!NAME.matcher(name).matches() || name.equals("primary")) {
            throw new SetupException(
                    "%s is not a name for a replica. Use up to 40 small letters and digits, starting with a letter, and not `primary`."
                            .formatted(Spelling.quote(name)));
        }
        String where = "coffer.replicas." + name;
        if (settings.jobs().isEmpty() || !settings.jobs().stream().allMatch(JobPattern::isValid)) {
            throw new SetupException(where + ".jobs must list names of jobs, each with up to three *.");
        }
        if (settings.archive() && settings.retention() != null) {
            throw new SetupException(
                    where + " is an archive, which keeps everything. Remove its retention, or `archive`.");
        }
        if (settings.maxLag() != null && !settings.maxLag().isPositive()) {
            throw new SetupException(where + ".max-lag must be more than zero, such as 36h or 30d.");
        }
        RetentionJson rules = requireNonNullElse(settings.retention(), new RetentionJson());
        try {
            return new ReplicaPolicy(
                    name, settings::takes, settings.archive(), JobSettings.retentionOf(rules, DEFAULT_DELAY, zone));
        } catch (InvalidInputException e) {
            throw new SetupException("In " + where + ": " + e.getMessage(), e);
        }
    }
}
