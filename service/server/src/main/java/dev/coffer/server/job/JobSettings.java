package dev.coffer.server.job;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.coffer.encoding.Spelling;
import dev.coffer.error.InvalidInputException;
import dev.coffer.retention.Age;
import dev.coffer.retention.Expiry;
import dev.coffer.retention.Policy;
import dev.coffer.retention.Rule;
import dev.coffer.server.api.DrillJson;
import dev.coffer.server.api.ExpectJson;
import dev.coffer.server.api.HooksJson;
import dev.coffer.server.api.JobSettingsJson;
import dev.coffer.server.api.NotificationEventJson;
import dev.coffer.server.api.NotificationsJson;
import dev.coffer.server.api.QuotaJson;
import dev.coffer.server.api.RetentionJson;
import dev.coffer.server.api.RetryJson;
import dev.coffer.server.api.SourceJson;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A job's settings, checked, and with the built-in defaults filled in.
 *
 * @param notifyChannels null for all
 */
public record JobSettings(
        ExpectJson expect,
        boolean deltas,
        @Nullable SourceJson source,
        HooksJson hooks,
        ZoneId timeZone,
        @Nullable Cron schedule,
        boolean paused,
        boolean catchUp,
        Duration timeout,
        int retries,
        Duration backoff,
        @Nullable Duration expectEvery,
        Duration grace,
        int shrinkPercent,
        Quota quota,
        Policy retention,
        @Nullable Cron drillSchedule,
        boolean drillLoads,
        @Nullable List<String> notifyChannels,
        List<NotificationEventJson> notifyEvents) {
    static final JobSettingsJson BUILT_IN = new JobSettingsJson()
            .expect(ExpectJson.AUTO)
            .deltas(true)
            .timeZone("UTC")
            .paused(false)
            .catchUp(true)
            .timeout("PT24H")
            .retry(new RetryJson().retries(2).backoff("PT1M"))
            .grace("PT1H")
            .shrinkPercent(50)
            .retention(new RetentionJson().minAge("PT24H").trashFor("P7D"))
            .drill(new DrillJson().load(true));

    private static final int MAX_DESCRIPTION_CHARS = 1000;
    private static final int MAX_RETRIES = 10;
    private static final int MAX_CHANNELS = 100;
    private static final int MAX_KEPT = 1_000_000;
    private static final Duration LONGEST = Duration.ofDays(3660);

    /** Takes settings that lie over {@link #BUILT_IN}. Throws for one that is not valid, naming it. */
    static JobSettings of(JobSettingsJson json) {
        checkRange(
                "description",
                requireNonNullElse(json.getDescription(), "").length(),
                0,
                MAX_DESCRIPTION_CHARS,
                " characters");
        ZoneId zone = zone(requireNonNull(json.getTimeZone()));
        RetryJson retry = requireNonNull(json.getRetry());
        DrillJson drill = requireNonNull(json.getDrill());
        NotificationsJson notifications = requireNonNullElse(json.getNotifications(), new NotificationsJson());
        checkRange(
                "notifications.channels",
                requireNonNullElse(notifications.getChannels(), List.of()).size(),
                0,
                MAX_CHANNELS,
                " names");
        return new JobSettings(
                requireNonNull(json.getExpect()),
                requireNonNull(json.getDeltas()),
                json.getSource(),
                requireNonNullElse(json.getHooks(), new HooksJson()),
                zone,
                json.getSchedule() == null ? null : Cron.parse("schedule", json.getSchedule(), zone),
                requireNonNull(json.getPaused()),
                requireNonNull(json.getCatchUp()),
                duration("timeout", requireNonNull(json.getTimeout())),
                checkRange("retry.retries", requireNonNull(retry.getRetries()), 0, MAX_RETRIES, ""),
                duration("retry.backoff", requireNonNull(retry.getBackoff())),
                json.getExpectEvery() == null ? null : duration("expectEvery", json.getExpectEvery()),
                duration("grace", requireNonNull(json.getGrace())),
                checkRange("shrinkPercent", requireNonNull(json.getShrinkPercent()), 1, 100, ""),
                Quota.of(requireNonNullElse(json.getQuota(), new QuotaJson())),
                policy(requireNonNull(json.getRetention()), zone),
                drill.getSchedule() == null ? null : Cron.parse("drill.schedule", drill.getSchedule(), zone),
                requireNonNull(drill.getLoad()),
                notifications.getChannels(),
                requireNonNullElse(notifications.getEvents(), List.of(NotificationEventJson.values())));
    }

    /** What these rules would mean in place of the job's. */
    public Policy retentionOf(RetentionJson rules) {
        return retentionOf(
                rules, requireNonNull(requireNonNull(BUILT_IN.getRetention()).getTrashFor()), timeZone);
    }

    /** Checks rules and fills their defaults in, of which that for the trash is given. */
    public static Policy retentionOf(RetentionJson rules, String trashFor, ZoneId zone) {
        JobSettingsJson filledIn = SettingsTree.layered(List.of(
                BUILT_IN,
                new JobSettingsJson().retention(new RetentionJson().trashFor(trashFor)),
                new JobSettingsJson().retention(rules)));
        return policy(requireNonNull(filledIn.getRetention()), zone);
    }

    /** When the server starts backups. A job that takes uploads may have a schedule too, for its deadline alone. */
    public Optional<Cron> runsAt() {
        return Optional.ofNullable(paused || source == null ? null : schedule);
    }

    public Optional<Cron> drillsAt() {
        return Optional.ofNullable(paused ? null : drillSchedule);
    }

    /** When the job is overdue, if it has no snapshot after this moment. */
    public Optional<Instant> deadlineAfter(Instant lastSuccess) {
        if (paused) {
            return Optional.empty();
        }
        return expectEvery != null
                ? Optional.of(lastSuccess.plus(expectEvery))
                : Optional.ofNullable(schedule)
                        .map(cron -> cron.next(lastSuccess).plus(grace));
    }

    /** The source has secrets. */
    @Override
    public String toString() {
        return "a job's settings";
    }

    public static ZoneId zone(String name) {
        try {
            return ZoneId.of(name);
        } catch (DateTimeException e) {
            throw new InvalidInputException(
                    "The field timeZone is " + Spelling.quote(name)
                            + ", which is not a zone such as Europe/Berlin or UTC.",
                    e);
        }
    }

    private static Policy policy(RetentionJson json, ZoneId zone) {
        Map<Rule, Integer> counts = new EnumMap<>(Rule.class);
        for (Rule rule : Rule.values()) {
            Integer count = switch (rule) {
                case LAST -> json.getKeepLast();
                case HOURLY -> json.getKeepHourly();
                case DAILY -> json.getKeepDaily();
                case WEEKLY -> json.getKeepWeekly();
                case MONTHLY -> json.getKeepMonthly();
                case YEARLY -> json.getKeepYearly();
            };
            counts.put(rule, checkRange("retention." + rule.setting(), requireNonNullElse(count, 0), 0, MAX_KEPT, ""));
        }
        Age maxAge = json.getMaxAge() == null ? null : Age.parse("retention.maxAge", json.getMaxAge());
        if (Age.ZERO.equals(maxAge)) {
            throw new InvalidInputException(
                    "The field retention.maxAge is zero, which would purge every snapshot. Leave it out for no limit.");
        }
        return new Policy(
                counts,
                json.getKeepWithin() == null ? Age.ZERO : Age.parse("retention.keepWithin", json.getKeepWithin()),
                Age.parse("retention.minAge", requireNonNull(json.getMinAge())),
                new Expiry(maxAge, Age.parse("retention.trashFor", requireNonNull(json.getTrashFor())), zone));
    }

    private static Duration duration(String field, String text) {
        String fault =
                "The field %s is %s, which is not a duration such as PT90M, PT26H or P7D, from a second to ten years."
                        .formatted(field, Spelling.quote(text));
        try {
            Duration duration = Duration.parse(text);
            if (duration.toSeconds() < 1 || duration.compareTo(LONGEST) > 0) {
                throw new InvalidInputException(fault);
            }
            return duration;
        } catch (DateTimeParseException e) {
            throw new InvalidInputException(fault, e);
        }
    }

    private static int checkRange(String field, int value, int least, int most, String unit) {
        if (value < least || value > most) {
            throw new InvalidInputException("The field %s may %s %d to %d%s."
                    .formatted(field, unit.isEmpty() ? "be" : "have", least, most, unit));
        }
        return value;
    }
}
