package dev.coffer.server.job;

import dev.coffer.encoding.RandomId;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.InvalidInputException;
import dev.coffer.server.api.JobSettingsJson;
import java.time.Instant;
import java.util.regex.Pattern;

/**
 * A job as it is now.
 *
 * @param own the settings that were given for it, secrets included
 * @param settings those with the defaults filled in
 * @param draft whether it does not exist yet, and its first snapshot would make it
 */
public record Job(
        RandomId id, String name, Instant createdAt, JobSettingsJson own, JobSettings settings, boolean draft) {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,99}");

    static void checkName(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new InvalidInputException(
                    "%s is not a job's name. Use up to 100 letters, digits and . _ -, starting with a letter or digit."
                            .formatted(Spelling.quote(name)));
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
