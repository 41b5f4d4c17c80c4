package dev.coffer.client.screen;

import dev.coffer.encoding.Spelling;
import dev.coffer.error.InvalidInputException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.time.DurationFormatUtils;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;

/** Sizes and times as people read and type them. Times are in the local zone. */
public final class Figures {
    private static final List<String> UNITS = List.of("B", "kB", "MB", "GB", "TB", "PB", "EB");
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss").withZone(ZoneId.systemDefault());
    private static final Pattern DURATION = Pattern.compile("(\\d{1,4})([smhd])");

    private Figures() {}

    public static String bytes(long count) {
        double value = (double) count;
        int unit = 0;
        for (; value >= 999.95; unit++) {
            value /= 1000;
        }
        return String.format(Locale.ROOT, unit == 0 ? "%.0f %s" : "%.1f %s", value, UNITS.get(unit));
    }

    public static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    public static String duration(Duration time) {
        return DurationFormatUtils.formatDuration(time.toMillis(), time.toHours() > 0 ? "H:mm:ss" : "m:ss");
    }

    /** A dash for a time that is absent. */
    public static String time(JsonNode instant) {
        return instant.isString() ? TIME.format(Instant.parse(instant.asString())) : "-";
    }

    public static Duration parseDuration(String typed) {
        Matcher parts = DURATION.matcher(typed);
        if (!parts.matches()) {
            throw new CommandLine.TypeConversionException("it must be like 90s, 15m, 2h or 30d");
        }
        return Duration.parse((parts.group(2).equals("d") ? "P" : "PT") + typed);
    }

    /** A day alone means its end. */
    public static Instant parseTime(String typed) {
        String text = typed.strip().replace(' ', 'T');
        try {
            return text.contains("T")
                    ? DateTimeFormatter.ISO_DATE_TIME
                            .withZone(ZoneId.systemDefault())
                            .parse(text, Instant::from)
                    : LocalDate.parse(text)
                            .atTime(LocalTime.MAX)
                            .atZone(ZoneId.systemDefault())
                            .toInstant();
        } catch (DateTimeParseException e) {
            throw new InvalidInputException(
                    Spelling.quote(typed) + " is not a time like 2030-01-31, 2030-01-31T18:00 or 2030-01-31T18:00Z.",
                    e);
        }
    }
}
