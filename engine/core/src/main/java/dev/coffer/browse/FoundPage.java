package dev.coffer.browse;

import dev.coffer.records.Listing;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One page of versions as it fills, and the work that is left for it. */
final class FoundPage {
    private static final int MAX_ENTRIES_SEEN = 500_000;
    private static final int MAX_SNAPSHOTS_SEEN = 2_000;

    private final List<Found> items = new ArrayList<>();
    private final int limit;
    private int entriesSeen;
    private int snapshotsSeen;

    FoundPage(int limit) {
        this.limit = limit;
    }

    boolean spendOnSnapshot() {
        return snapshotsSeen++ < MAX_SNAPSHOTS_SEEN;
    }

    boolean spendOnEntry() {
        return entriesSeen++ < MAX_ENTRIES_SEEN;
    }

    boolean isFull() {
        return items.size() == limit;
    }

    void add(Found found) {
        items.add(found);
    }

    Listing<Found> endWith(@Nullable String next) {
        return new Listing<>(items, next);
    }
}
