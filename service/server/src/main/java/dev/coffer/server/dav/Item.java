package dev.coffer.server.dav;

import dev.coffer.tree.Body;
import dev.coffer.tree.Entry;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A folder or file of the share.
 *
 * @param names from the top of the share, in their spelling
 * @param size null for a folder
 */
record Item(List<String> names, Instant modified, @Nullable Long size) {
    /** Empty for links and special files, for which WebDAV has no type. */
    static Optional<Item> of(List<String> names, Entry entry) {
        return switch (entry.body()) {
            case Body.RegularFile file ->
                Optional.of(new Item(
                        names, entry.metadata().modified(), file.content().length()));
            case Body.Directory folder ->
                Optional.of(new Item(names, entry.metadata().modified(), null));
            default -> Optional.empty();
        };
    }

    List<String> namesOf(String child) {
        return Stream.concat(names.stream(), Stream.of(child)).toList();
    }
}
