package dev.coffer.browse;

import com.google.protobuf.ByteString;
import dev.coffer.records.Listing;
import dev.coffer.tree.EntryPath;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A path as the cursor of a listing. */
final class PathCursor {
    private PathCursor() {}

    static String of(EntryPath path) {
        // The slash keeps the top directory's cursor from being empty.
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(
                        ByteString.copyFromUtf8("/").concat(path.bytes()).toByteArray());
    }

    static @Nullable EntryPath parse(@Nullable String cursor) {
        if (cursor == null) {
            return null;
        }
        if (!cursor.matches("L[\\w-]+") || cursor.length() % 4 == 1) {
            throw Listing.badCursor();
        }
        return EntryPath.parse(ByteString.copyFrom(Base64.getUrlDecoder().decode(cursor)));
    }

    static <T> Listing<T> page(Iterator<T> items, int limit, Function<T, EntryPath> position) {
        List<T> page = new ArrayList<>();
        while (page.size() < limit && items.hasNext()) {
            page.add(items.next());
        }
        return new Listing<>(page, items.hasNext() ? of(position.apply(page.getLast())) : null);
    }
}
