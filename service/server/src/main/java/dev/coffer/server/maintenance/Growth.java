package dev.coffer.server.maintenance;

import static java.time.temporal.ChronoUnit.DAYS;

import dev.coffer.concurrent.Mutex;
import dev.coffer.encoding.RandomId;
import dev.coffer.records.RecordType;
import dev.coffer.repository.Repository;
import dev.coffer.server.api.GrowthJson;
import dev.coffer.server.api.RepositoryJson;
import dev.coffer.server.api.TaskStateJson;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.server.api.UsageJson;
import dev.coffer.server.task.TaskEnded;
import dev.coffer.server.task.TaskRecord;
import dev.coffer.store.ObjectKind;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** The repository's size over time, noted after the tasks that look at all of it. */
@Component
final class Growth {
    private static final Logger LOG = LoggerFactory.getLogger(Growth.class);
    private static final int MAX_DAYS = 400;
    private static final Set<TaskTypeJson> NOTED_AFTER = Set.of(TaskTypeJson.RECLAIM, TaskTypeJson.VERIFY);
    private static final RecordType<Saved> TYPE =
            new RecordType<>(ObjectKind.SETTING, "growth", Saved.class, saved -> List.of());

    private record Point(Instant time, long contentBytes, long packBytes) {
        Instant day() {
            return time.truncatedTo(DAYS);
        }
    }

    private record Saved(List<Point> points) {}

    private final Repository repository;
    private final RepositoryView view;
    private final InstantSource clock;
    private final RandomId id;
    private final Mutex saving = new Mutex();

    Growth(Repository repository, RepositoryView view, InstantSource clock) {
        this.repository = repository;
        this.view = view;
        this.clock = clock;
        this.id = repository.hashFor("coffer growth id").idOf("");
    }

    GrowthJson toJson() {
        return new GrowthJson()
                .items(points().stream()
                        .map(point -> new UsageJson()
                                .time(point.time())
                                .contentBytes(point.contentBytes())
                                .packBytes(point.packBytes()))
                        .toList());
    }

    @EventListener
    void note(TaskEnded event) {
        TaskRecord task = event.task().value();
        if (NOTED_AFTER.contains(task.type())
                && task.job() == null
                && task.state() != TaskStateJson.CANCELLED
                && repository.readOnlyReason().isEmpty()
                // An index that is being rebuilt knows only some of the packs.
                && repository.indexer().rebuild().isEmpty()) {
            try {
                saving.run(this::addPoint);
            } catch (RuntimeException e) {
                LOG.warn("The repository's size was not noted. {}", e.getMessage());
            }
        }
    }

    private void addPoint() {
        RepositoryJson usage = view.toJson();
        Point now = new Point(clock.instant(), usage.getContentBytes(), usage.getPackBytes());
        List<Point> points = new ArrayList<>(points());
        points.removeIf(point -> point.day().equals(now.day()));
        points.add(now);
        points.sort(Comparator.comparing(Point::time));
        repository
                .records()
                .put(
                        TYPE,
                        id,
                        new Saved(List.copyOf(points.subList(Math.max(0, points.size() - MAX_DAYS), points.size()))));
    }

    private List<Point> points() {
        return repository
                .records()
                .find(TYPE, id)
                .map(saved -> saved.value().points())
                .orElse(List.of());
    }
}
