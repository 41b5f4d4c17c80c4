package dev.coffer.server.job;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.error.InvalidInputException;
import dev.coffer.server.api.ExpectJson;
import dev.coffer.server.api.JobJson;
import org.jspecify.annotations.Nullable;

/** What can be set for a job. */
public record JobSettings(@Nullable String description, ExpectJson expect, boolean deltas) {
    static final JobSettings DEFAULT = new JobSettings(null, ExpectJson.AUTO, true);
    private static final int MAX_DESCRIPTION_CHARS = 1000;

    static JobSettings fromJson(JobJson json) {
        String description = json.getDescription();
        if (description != null && description.length() > MAX_DESCRIPTION_CHARS) {
            throw new InvalidInputException("The field description may have " + MAX_DESCRIPTION_CHARS + " characters.");
        }
        return new JobSettings(description, requireNonNullElse(json.getExpect(), DEFAULT.expect), json.getDeltas());
    }

    JobJson toJson() {
        return new JobJson().description(description).expect(expect).deltas(deltas);
    }
}
