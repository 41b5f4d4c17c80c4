package dev.coffer.server.job;

import dev.coffer.encoding.Spelling;
import dev.coffer.error.InvalidInputException;
import java.time.Instant;
import java.util.regex.Pattern;

/** A job as the repository keeps it. Its record's id is its permanent id. */
public record Job(String name, Instant createdAt, JobSettings settings) {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,99}");

    static void checkName(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new InvalidInputException(
                    "%s is not a job's name. Use up to 100 letters, digits and . _ -, starting with a letter or digit."
                            .formatted(Spelling.quote(name)));
        }
    }
}
