package dev.coffer.snapshot;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.InvalidInputException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A user's notes on a snapshot, such as a commit id. */
public record Labels(@JsonValue Map<String, String> values) {
    public static final Labels NONE = new Labels(Map.of());
    private static final int MAX_COUNT = 32;
    private static final int MAX_VALUE_CHARS = 256;
    private static final Pattern KEY = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._/-]{0,62}");

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Labels {
        if (values.size() > MAX_COUNT) {
            throw new InvalidInputException(
                    "A snapshot may have %d labels, not %d.".formatted(MAX_COUNT, values.size()));
        }
        values.forEach((key, value) -> {
            if (!KEY.matcher(key).matches()) {
                throw new InvalidInputException(
                        "The label key %s is not valid. Use up to 63 letters, digits and . _ / -, starting with a letter or digit."
                                .formatted(Spelling.quote(key)));
            }
            if (value.length() > MAX_VALUE_CHARS) {
                throw new InvalidInputException(
                        "The label %s may have %d characters, not %d.".formatted(key, MAX_VALUE_CHARS, value.length()));
            }
        });
        values = Collections.unmodifiableMap(new TreeMap<>(values));
    }

    /** Reads labels that are each written {@code key=value}. */
    public static Labels parse(List<String> pairs) {
        Map<String, String> values = new HashMap<>();
        for (String pair : pairs) {
            int equals = pair.indexOf('=');
            if (equals < 0) {
                throw new InvalidInputException(
                        "The label %s has no value. Write it as label=key=value.".formatted(Spelling.quote(pair)));
            }
            String key = pair.substring(0, equals);
            if (values.put(key, pair.substring(equals + 1)) != null) {
                throw new InvalidInputException("The label %s is given twice.".formatted(Spelling.quote(key)));
            }
        }
        return new Labels(values);
    }
}
