package dev.coffer.server.setup;

import dev.coffer.server.api.RetentionJson;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.util.PatternMatchUtils;

/**
 * A further store that the server fills.
 *
 * @param jobs names in which {@code *} stands for any characters
 * @param archive whether it keeps everything, and may be away for weeks
 * @param maxLag how long a snapshot may wait for its copy before that is an error
 */
public record ReplicaSettings(
        @DefaultValue StoreSettings store,
        @DefaultValue("*") List<String> jobs,
        boolean archive,
        @Nullable RetentionJson retention,
        @DurationUnit(ChronoUnit.HOURS) @Nullable Duration maxLag) {

    public ReplicaSettings {
        jobs = jobs.stream().map(String::strip).toList();
    }

    public boolean takes(String job) {
        return jobs.stream().anyMatch(pattern -> PatternMatchUtils.simpleMatch(pattern, job));
    }
}
