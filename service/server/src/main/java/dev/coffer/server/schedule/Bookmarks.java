package dev.coffer.server.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.coffer.crypto.KeyedHash;
import dev.coffer.encoding.Json;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.CofferException;
import dev.coffer.records.RecordType;
import dev.coffer.records.Records;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.store.ObjectKind;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** How far each series has got, kept in the repository so that a restart neither misses a run nor repeats one. */
@Component
final class Bookmarks {
    private static final Logger LOG = LoggerFactory.getLogger(Bookmarks.class);
    private static final RecordType<Bookmark> TYPE =
            new RecordType<>(ObjectKind.SETTING, "bookmark", Bookmark.class, bookmark -> List.of());

    /**
     * @param schedule the one that it counts for
     * @param doneUntil no run is owed up to this moment
     * @param task the last that was started
     */
    record Bookmark(
            String schedule, Instant doneUntil, @Nullable RandomId task, int retriesUsed) {}

    private final Records records;
    private final KeyedHash ids;

    Bookmarks(Repository repository) {
        this.records = repository.records();
        this.ids = repository.hashFor("coffer bookmark ids");
    }

    Optional<Bookmark> find(Series series) {
        return records.find(TYPE, idOf(series)).map(Stored::value);
    }

    void save(Series series, Bookmark bookmark) {
        attempt(() -> records.put(TYPE, idOf(series), bookmark));
    }

    void delete(Series series) {
        if (find(series).isPresent()) {
            attempt(() -> records.delete(TYPE, idOf(series)));
        }
    }

    /** The id of the next task. Whoever goes on from the same bookmark, after a crash or as the next leader, finds it taken. */
    RandomId taskAfter(Series series, Bookmark bookmark) {
        return ids.idOf(idOf(series) + " " + new String(Json.encode(bookmark), UTF_8));
    }

    /** The worst that comes of a failure is a run that is late, or one too many, after a restart. */
    private static void attempt(Runnable write) {
        try {
            write.run();
        } catch (CofferException e) {
            LOG.warn("The state of a schedule was not saved. {}", e.getMessage());
        }
    }

    private RandomId idOf(Series series) {
        return ids.idOf(series.type() + "/" + requireNonNullElse(series.job(), ""));
    }
}
