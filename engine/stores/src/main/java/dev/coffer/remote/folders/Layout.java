package dev.coffer.remote.folders;

import dev.coffer.remote.Remote;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The paths of a repository's folders, from its top, and how their files make a listing. */
public final class Layout {
    /** Holds the files of puts that have not ended. */
    public static final String UNFINISHED = "tmp";

    /** A folder with more is refused, so that a server cannot fill the memory. */
    public static final int MAX_FILES_IN_FOLDER = 200_000;

    private static final String UNFINISHED_PREFIX = "unfinished-";
    private static final Pattern FAN_OUT = Pattern.compile("[0-9a-f]{2}");

    private Layout() {}

    public static String newUnfinished() {
        return UNFINISHED + "/" + UNFINISHED_PREFIX + UUID.randomUUID();
    }

    /** Other files in that folder may be somebody else's. */
    public static List<String> unfinishedAmong(Set<String> names) {
        return names.stream()
                .filter(name -> name.startsWith(UNFINISHED_PREFIX) && !name.contains("/"))
                .map(name -> UNFINISHED + "/" + name)
                .toList();
    }

    /** Empty for what lies at the top. */
    public static String parentOf(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    /**
     * One folder's part of a listing. A cursor is the name of a fan-out folder.
     *
     * @param folders gives the names in a folder, each with its size if that is known
     * @param sizes is asked about the objects whose size is not
     */
    public static Remote.Page page(
            ObjectKind kind,
            @Nullable String cursor,
            Function<String, Map<String, OptionalLong>> folders,
            Function<ObjectName, OptionalLong> sizes) {
        List<Store.Listed> objects = new ArrayList<>();
        List<String> more = new ArrayList<>();
        BiConsumer<String, OptionalLong> file = (path, size) -> ObjectName.parse(kind, path)
                .ifPresent(name -> (size.isPresent() ? size : sizes.apply(name))
                        .ifPresent(bytes -> objects.add(new Store.Listed(name, bytes))));
        if (kind.single()) {
            file.accept(kind.folder(), OptionalLong.empty());
        } else if (kind.numerous() && cursor == null) {
            more.addAll(folders.apply(kind.folder()).keySet().stream()
                    .filter(FAN_OUT.asMatchPredicate())
                    .toList());
        } else {
            String folder = cursor == null ? kind.folder() : kind.folder() + "/" + cursor;
            folders.apply(folder).forEach((name, size) -> file.accept(folder + "/" + name, size));
        }
        return new Remote.Page(objects, more);
    }
}
