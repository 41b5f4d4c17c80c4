package dev.coffer.server.schedule;

import static java.util.Objects.requireNonNull;

import dev.coffer.encoding.RandomId;
import dev.coffer.records.Stored;
import dev.coffer.server.api.TaskStateJson;
import dev.coffer.server.schedule.Bookmarks.Bookmark;
import dev.coffer.server.task.TaskRecord;
import dev.coffer.server.task.Tasks;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One series, and its next step. For one thread. */
final class Appointment {
    /** A clock that goes back by less repeats no run. One that goes back by more was wrong, and must not stop them. */
    private static final Duration SMALL_STEP_BACK = Duration.ofHours(1);

    private final Series series;
    private final Plan plan;
    private final Bookmarks bookmarks;
    private final Tasks tasks;
    private Bookmark bookmark;
    private Instant due;
    /** Whether the last task is known to need no retry. */
    private boolean settled;

    Appointment(Series series, Plan plan, Bookmarks bookmarks, Tasks tasks, Instant now) {
        this.series = series;
        this.plan = plan;
        this.bookmarks = bookmarks;
        this.tasks = tasks;
        Optional<Bookmark> saved = bookmarks
                .find(series)
                .filter(old -> old.schedule().equals(plan.cron().toString()));
        this.bookmark = saved.orElseGet(() -> new Bookmark(plan.cron().toString(), now, null, 0));
        this.due = plan.cron().next(bookmark.doneUntil());
        if (saved.isEmpty()) {
            bookmarks.save(series, bookmark);
        }
    }

    boolean follows(Plan other) {
        return plan.equals(other);
    }

    /** However many runs were missed, one makes up for them. */
    void advance(Instant now) {
        if (bookmark.doneUntil().isAfter(now.plus(SMALL_STEP_BACK)) || (!due.isAfter(now) && !plan.wantsRunAt(now))) {
            move(now, null, 0);
        } else if (!due.isAfter(now)) {
            start().ifPresent(task -> move(now, task, 0));
        } else if (!settled && isRetryDue(now)) {
            start().ifPresent(task -> move(bookmark.doneUntil(), task, bookmark.retriesUsed() + 1));
        }
    }

    private boolean isRetryDue(Instant now) {
        TaskRecord last = Optional.ofNullable(bookmark.task())
                .flatMap(tasks::find)
                .map(Stored::value)
                .orElse(null);
        if (last != null && last.finishedAt() == null) {
            return false;
        }
        Optional<Instant> retryAt = last != null && last.state() == TaskStateJson.FAILED
                ? plan.retryAt(requireNonNull(last.finishedAt()), bookmark.retriesUsed())
                : Optional.empty();
        settled = retryAt.isEmpty();
        return retryAt.filter(moment -> !moment.isAfter(now)).isPresent();
    }

    /** Empty while an earlier task has not ended. */
    private Optional<RandomId> start() {
        return tasks.startScheduled(bookmarks.taskAfter(series, bookmark), series.request());
    }

    private void move(Instant doneUntil, @Nullable RandomId task, int retriesUsed) {
        bookmark = new Bookmark(bookmark.schedule(), doneUntil, task, retriesUsed);
        due = plan.cron().next(doneUntil);
        settled = false;
        bookmarks.save(series, bookmark);
    }
}
