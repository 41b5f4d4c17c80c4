package dev.coffer.server.job;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.error.InvalidInputException;
import dev.coffer.files.AllowedPaths;
import dev.coffer.scan.ScanOptions;
import dev.coffer.server.api.ExpectJson;
import dev.coffer.server.api.JobJson;
import dev.coffer.server.api.SourceJson;
import dev.coffer.server.http.JsonBody;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What can be set for a job. */
public record JobSettings(
        @Nullable String description,
        ExpectJson expect,
        boolean deltas,
        @Nullable SourceJson source) {
    static final JobSettings DEFAULT = new JobSettings(null, ExpectJson.AUTO, true, null);
    private static final int MAX_DESCRIPTION_CHARS = 1000;

    static JobSettings fromJson(JobJson json, AllowedPaths sources) {
        String description = json.getDescription();
        if (description != null && description.length() > MAX_DESCRIPTION_CHARS) {
            throw new InvalidInputException("The field description may have " + MAX_DESCRIPTION_CHARS + " characters.");
        }
        SourceJson source = json.getSource();
        if (source != null) {
            JsonBody.required("source.type", source.getType());
            sources.check(JsonBody.required("source.path", source.getPath()));
            var unused = scanOptions(source, false);
        }
        return new JobSettings(
                description, requireNonNullElse(json.getExpect(), DEFAULT.expect), json.getDeltas(), source);
    }

    public static ScanOptions scanOptions(SourceJson source, boolean readAll) {
        return new ScanOptions(
                requireNonNullElse(source.getExcludes(), List.of()),
                requireNonNullElse(source.getExcludeFiles(), List.of()),
                requireNonNullElse(source.getExcludeIfPresent(), List.of()),
                source.getOneFileSystem(),
                source.getIgnoreInodes(),
                readAll,
                source.getAllowEmpty());
    }

    JobJson toJson() {
        return new JobJson()
                .description(description)
                .expect(expect)
                .deltas(deltas)
                .source(source);
    }
}
