package dev.coffer.retention;

import dev.coffer.encoding.Spelling;
import dev.coffer.error.InvalidInputException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A length of time whose months and days are those of a calendar. */
public record Age(long months, long days, long seconds) {
    public static final Age ZERO = new Age(0, 0, 0);

    private static final int MAX_YEARS = 1000;
    private static final Pattern FORM = Pattern.compile("(?i)P(?=.)([0-9YMWD]*)(T[0-9HMS]+)?");

    /** Reads ISO 8601, such as {@code P1Y6M} or {@code P1DT12H}. */
    public static Age parse(String field, String text) {
        String fault = "The field %s is %s, which is not an age such as PT12H, P30D or P1Y6M, of up to %d years."
                .formatted(field, Spelling.quote(text), MAX_YEARS);
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw new InvalidInputException(fault);
        }
        try {
            Period date = parts.group(1).isEmpty() ? Period.ZERO : Period.parse("P" + parts.group(1));
            Duration time = parts.group(2) == null ? Duration.ZERO : Duration.parse("P" + parts.group(2));
            Age age = new Age(date.toTotalMonths(), date.get(ChronoUnit.DAYS), time.toSeconds());
            if (age.after(Instant.EPOCH, ZoneOffset.UTC)
                    .isAfter(Instant.EPOCH
                            .atZone(ZoneOffset.UTC)
                            .plusYears(MAX_YEARS)
                            .toInstant())) {
                throw new InvalidInputException(fault);
            }
            return age;
        } catch (DateTimeException | ArithmeticException e) {
            throw new InvalidInputException(fault, e);
        }
    }

    boolean hasPassed(Instant since, Instant now, ZoneId zone) {
        return !after(since, zone).isAfter(now);
    }

    /** A day that the month lacks runs over, as in restic: a month before 31 March is 3 March. */
    Instant before(Instant end, ZoneId zone) {
        ZonedDateTime local = end.atZone(zone);
        LocalDate date =
                local.toLocalDate().withDayOfMonth(1).minusMonths(months).plusDays(local.getDayOfMonth() - 1L - days);
        return local.with(date).toInstant().minusSeconds(seconds);
    }

    private Instant after(Instant start, ZoneId zone) {
        return start.atZone(zone).plusMonths(months).plusDays(days).toInstant().plusSeconds(seconds);
    }
}
