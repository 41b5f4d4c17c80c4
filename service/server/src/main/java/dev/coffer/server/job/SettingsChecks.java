package dev.coffer.server.job;

import dev.coffer.encoding.Json;
import dev.coffer.error.LimitException;
import dev.coffer.server.api.JobSettingsJson;
import java.util.List;
import org.springframework.stereotype.Component;

/** Decides whether settings may be saved. */
@Component
final class SettingsChecks {
    /** Far below a record's limit, and small enough to read for every request. */
    private static final int MAX_BYTES = 128 << 10;

    private final List<SettingsCheck> ofFeatures;

    SettingsChecks(List<SettingsCheck> ofFeatures) {
        this.ofFeatures = ofFeatures;
    }

    void check(JobSettingsJson before, JobSettingsJson after) {
        if (Json.encode(after).length > MAX_BYTES) {
            throw new LimitException("A job's settings may have " + MAX_BYTES + " bytes of JSON.");
        }
        var unused = JobSettings.of(SettingsTree.layered(List.of(JobSettings.BUILT_IN, after)));
        JobSettingsJson changed = SettingsTree.only(after, SettingsTree.differences(before, after));
        ofFeatures.forEach(feature -> feature.check(changed));
    }
}
