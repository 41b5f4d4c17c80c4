package dev.coffer.records;

import dev.coffer.error.InvalidInputException;
import dev.coffer.index.ListPosition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of a list.
 *
 * @param next the cursor of the page after it; null on the last
 */
public record Listing<T>(List<T> items, @Nullable String next) {
    public static InvalidInputException badCursor() {
        return ListPosition.badCursor();
    }
}
