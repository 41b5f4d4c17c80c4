package dev.coffer.server.source;

import dev.coffer.error.InvalidInputException;
import dev.coffer.files.AllowedPaths;
import dev.coffer.server.http.JsonBody;
import dev.coffer.tree.EntryName;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks of a source's fields. A refusal names the field, and repeats no secret. */
final class Field {
    private static final int MAX_CHARS = 4096;

    private Field() {}

    /** Text that an argument, a variable or a line can hold. */
    static String line(String field, @Nullable String value) {
        String text = JsonBody.required(field, value);
        if (text.isEmpty()
                || text.length() > MAX_CHARS
                || text.chars().anyMatch(c -> c == 0 || c == '\n' || c == '\r')) {
            throw refusal(field, "must be one line of 1 to " + MAX_CHARS + " characters, with no NUL.");
        }
        return text;
    }

    static @Nullable String optionalLine(String field, @Nullable String value) {
        return value == null ? null : line(field, value);
    }

    /** One that was pasted from a file may have a byte-order mark and a line end, which are no part of it. */
    static @Nullable String password(@Nullable String value) {
        String text = value == null ? "" : value.replaceAll("\\A\\uFEFF|\\r?\\n\\z", "");
        return text.isEmpty() ? null : line("source.password", text);
    }

    static String allowedPath(String field, @Nullable String value, AllowedPaths allowed) {
        String path = JsonBody.required(field, value);
        return naming(field, () -> {
            allowed.check(path);
            return path;
        });
    }

    static @Nullable EntryName fileName(@Nullable String value) {
        return value == null ? null : naming("source.name", () -> EntryName.of(value));
    }

    static <T> T naming(String field, Supplier<T> check) {
        try {
            return check.get();
        } catch (InvalidInputException e) {
            throw new InvalidInputException("The field " + field + " is refused. " + e.getMessage(), e);
        }
    }

    static InvalidInputException refusal(String field, String reason) {
        return new InvalidInputException("The field " + field + " " + reason);
    }
}
