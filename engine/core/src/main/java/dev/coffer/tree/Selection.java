package dev.coffer.tree;

import dev.coffer.error.LimitException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;

/** Some paths of a snapshot with all that is under them. A path that lies under another is dropped. */
public record Selection(List<EntryPath> paths) {
    public static final Selection ALL = new Selection(List.of(EntryPath.ROOT));
    public static final int MAX_PATHS = 1000;

    /** No paths mean all. */
    public Selection {
        if (paths.size() > MAX_PATHS) {
            throw new LimitException("A selection may have %d paths, not %d. Choose their folder instead."
                    .formatted(MAX_PATHS, paths.size()));
        }
        List<EntryPath> outermost = new ArrayList<>();
        for (EntryPath path : new TreeSet<>(paths)) {
            if (outermost.isEmpty() || !path.startsWith(outermost.getLast())) {
                outermost.add(path);
            }
        }
        paths = outermost.isEmpty() ? List.of(EntryPath.ROOT) : List.copyOf(outermost);
    }

    /** The names in a folder that lead to what is selected. None if the folder is itself selected, or beside the way. */
    public List<EntryName> namesUnder(EntryPath folder) {
        int depth = folder.names().size();
        return paths.stream()
                .filter(path -> path.names().size() > depth && path.startsWith(folder))
                .map(path -> path.names().get(depth))
                .distinct()
                .toList();
    }
}
