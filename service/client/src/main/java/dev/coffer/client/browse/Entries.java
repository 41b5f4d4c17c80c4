package dev.coffer.client.browse;

import dev.coffer.client.screen.Figures;
import dev.coffer.encoding.Spelling;
import dev.coffer.tree.SafeText;
import tools.jackson.databind.JsonNode;

/** Entries in words. A path is shown as it may be typed. */
final class Entries {
    private Entries() {}

    static String path(JsonNode entry) {
        return SafeText.of(Spelling.toBytes(entry.path("path").asString())) + (isFolder(entry) ? "/" : "");
    }

    static boolean isFolder(JsonNode entry) {
        return entry.path("type").asString().equals("directory");
    }

    static String inFull(JsonNode entry) {
        return "%s %-8s %-8s %9s  %-19s  %s%s"
                .formatted(
                        entry.path("mode").asString(),
                        entry.path("user").asString(entry.path("uid").asString()),
                        entry.path("group").asString(entry.path("gid").asString()),
                        Figures.bytes(entry.path("size").asLong()),
                        Figures.time(entry.path("modified")),
                        path(entry),
                        entry.has("target") ? " -> " + entry.get("target").asString() : "");
    }
}
