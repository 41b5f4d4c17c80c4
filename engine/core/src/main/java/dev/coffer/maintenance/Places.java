package dev.coffer.maintenance;

import dev.coffer.encoding.RandomId;
import dev.coffer.encoding.Spelling;
import dev.coffer.records.Stored;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.EntryPath;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Counts paths in snapshots, and keeps the first few: few enough for three such lists to fit in a record. For one thread. */
public final class Places {
    private static final int MAX_KEPT = 200;
    private static final int MAX_KEPT_FOR_A_SNAPSHOT = 20;
    private static final int MAX_KEPT_CHARS = 8000;
    private static final int MAX_PATH_CHARS = 1024;

    /** The path is in its {@link Spelling}, and empty for the whole snapshot. */
    public record Place(String job, RandomId snapshot, String path) {}

    private final List<Place> first = new ArrayList<>();
    private @Nullable RandomId current;
    private long snapshots;
    private long paths;
    private long pathsOfCurrent;
    private long chars;

    /** The paths of one snapshot come one after the other. */
    public void add(Stored<Snapshot> snapshot, EntryPath path) {
        if (!snapshot.id().equals(current)) {
            current = snapshot.id();
            snapshots++;
            pathsOfCurrent = 0;
        }
        paths++;
        if (++pathsOfCurrent <= MAX_KEPT_FOR_A_SNAPSHOT && first.size() < MAX_KEPT && chars < MAX_KEPT_CHARS) {
            String spelled = StringUtils.abbreviateMiddle(Spelling.of(path.bytes()), "…", MAX_PATH_CHARS);
            chars += spelled.length();
            first.add(new Place(snapshot.value().job().name(), snapshot.id(), spelled));
        }
    }

    public long snapshots() {
        return snapshots;
    }

    public long paths() {
        return paths;
    }

    public List<Place> first() {
        return List.copyOf(first);
    }
}
