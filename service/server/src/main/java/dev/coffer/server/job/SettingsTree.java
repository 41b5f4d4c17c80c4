package dev.coffer.server.job;

import static java.util.Objects.requireNonNull;

import dev.coffer.server.api.JobSettingsJson;
import dev.coffer.server.api.SourceJson;
import dev.coffer.server.http.StrictJson;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Combines and compares job settings as JSON, so that a new setting needs no code here. */
public final class SettingsTree {
    private static final String SOURCE = "source";
    private static final List<String> SECRETS = List.of("password", "privateKey");
    /** Whoever can change one of these could have a secret sent to themselves. */
    private static final List<String> RECIPIENT = List.of("type", "host", "port", "user", "tls", "hostKey");

    private SettingsTree() {}

    /** The later of two settings wins, field by field. */
    static JobSettingsJson layered(List<JobSettingsJson> layers) {
        ObjectNode result = StrictJson.toTree(Map.of());
        layers.forEach(layer -> patch(result, StrictJson.toTree(layer)));
        return StrictJson.fromTree(result, JobSettingsJson.class);
    }

    /** Applies an RFC 7396 merge patch. A source of another type replaces the old one, whose fields it would refuse. */
    static ObjectNode patched(JobSettingsJson settings, ObjectNode patch) {
        ObjectNode result = StrictJson.toTree(withoutSecrets(settings));
        JsonNode type = patch.path(SOURCE).path("type");
        if (type.isString() && !type.equals(result.path(SOURCE).path("type"))) {
            result.remove(SOURCE);
        }
        patch(result, patch);
        if (result.path(SOURCE) instanceof ObjectNode source) {
            SECRETS.stream()
                    .filter(secret -> patch.path(SOURCE).path(secret).isNull())
                    .forEach(source::putNull);
        }
        return result;
    }

    /** A secret that is left out stays as it was, if it goes where it went. One that is null is removed. */
    static JobSettingsJson keepingSecrets(ObjectNode given, JobSettingsJson old) {
        ObjectNode result = given.deepCopy();
        JsonNode oldSource = StrictJson.toTree(old).path(SOURCE);
        if (result.path(SOURCE) instanceof ObjectNode source
                && RECIPIENT.stream().allMatch(field -> source.path(field).equals(oldSource.path(field)))) {
            SECRETS.stream()
                    .filter(oldSource::has)
                    .forEach(secret -> source.putIfAbsent(secret, oldSource.get(secret)));
        }
        return StrictJson.fromTree(result, JobSettingsJson.class);
    }

    /** A source as a request gave it, with the secrets that it would keep if it were saved. */
    public static SourceJson keepingSecrets(ObjectNode source, Job job) {
        return requireNonNull(keepingSecrets(StrictJson.toTree(Map.of(SOURCE, source)), job.own())
                .getSource());
    }

    static JobSettingsJson withoutSecrets(JobSettingsJson settings) {
        ObjectNode result = StrictJson.toTree(settings);
        if (result.path(SOURCE) instanceof ObjectNode source) {
            source.remove(SECRETS);
        }
        return StrictJson.fromTree(result, JobSettingsJson.class);
    }

    static List<String> secretsIn(JobSettingsJson settings) {
        return SECRETS.stream()
                .filter(StrictJson.toTree(settings).path(SOURCE)::has)
                .map(secret -> SOURCE + "." + secret)
                .toList();
    }

    /** The names of the settings that were added, changed or removed. */
    static SortedSet<String> differences(JobSettingsJson before, JobSettingsJson after) {
        ObjectNode old = StrictJson.toTree(before);
        ObjectNode fresh = StrictJson.toTree(after);
        return Stream.concat(old.propertyNames().stream(), fresh.propertyNames().stream())
                .filter(field -> !old.path(field).equals(fresh.path(field)))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    static JobSettingsJson only(JobSettingsJson settings, Collection<String> fields) {
        return StrictJson.fromTree(StrictJson.toTree(settings).retain(fields), JobSettingsJson.class);
    }

    private static void patch(ObjectNode target, JsonNode patch) {
        patch.forEachEntry((field, value) -> {
            if (value.isObject()) {
                patch(target.path(field) instanceof ObjectNode inner ? inner : target.putObject(field), value);
            } else if (value.isNull() && target.has(field)) {
                target.remove(field);
            } else {
                // A null too, so that a misspelt field is refused.
                target.set(field, value);
            }
        });
    }
}
