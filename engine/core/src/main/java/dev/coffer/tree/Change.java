package dev.coffer.tree;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * How one path differs between two trees.
 *
 * @param before null if the path was added
 * @param after null if it was removed
 */
public record Change(
        EntryPath path, @Nullable Entry before, @Nullable Entry after) {
    /** Whether more than metadata differs. What is inside a directory is a change of its own. */
    public boolean isOfContent() {
        if (before == null || after == null) {
            return true;
        }
        return !(before.body() instanceof Body.Directory && after.body() instanceof Body.Directory)
                && !before.body().equals(after.body());
    }

    boolean isReal() {
        return isOfContent()
                || !requireNonNull(before)
                        .metadata()
                        .equals(requireNonNull(after).metadata());
    }
}
