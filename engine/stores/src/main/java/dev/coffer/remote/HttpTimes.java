package dev.coffer.remote;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import java.util.function.Function;

/** The times in a reply's headers, which are given as a look-up by name. */
public final class HttpTimes {
    private HttpTimes() {}

    /** The store's own time. */
    public static Optional<Instant> date(Function<String, Optional<String>> headers) {
        return headers.apply("Date").flatMap(HttpTimes::parse);
    }

    /** Zero unless a wait is asked for. A date is measured against the store's own clock. */
    public static Duration retryAfter(Function<String, Optional<String>> headers) {
        String asked = headers.apply("Retry-After").orElse("0").strip();
        if (asked.matches("\\d{1,9}")) {
            return Duration.ofSeconds(Long.parseLong(asked));
        }
        return date(headers)
                .flatMap(now -> parse(asked).map(then -> Duration.between(now, then)))
                .filter(Duration::isPositive)
                .orElse(Duration.ZERO);
    }

    private static Optional<Instant> parse(String text) {
        try {
            return Optional.of(DateTimeFormatter.RFC_1123_DATE_TIME.parse(text, Instant::from));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }
}
