package dev.coffer.server.task;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.encoding.RandomId;
import dev.coffer.error.CofferException;
import dev.coffer.records.Listing;
import dev.coffer.records.RecordType;
import dev.coffer.records.Records;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.store.ObjectKind;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** The tasks in the repository: the newest of each job, and of the repository itself. */
@Component
final class TaskHistory {
    private static final Logger LOG = LoggerFactory.getLogger(TaskHistory.class);
    private static final int KEPT_FOR_A_JOB = 100;
    private static final String ALL = "tasks";
    private static final String UNFINISHED = "unfinished-tasks";
    private static final RecordType<TaskRecord> TYPE =
            new RecordType<>(ObjectKind.SETTING, "task", TaskRecord.class, TaskHistory::listsOf);

    private final Repository repository;
    private final Records records;

    TaskHistory(Repository repository) {
        this.repository = repository;
        this.records = repository.records();
    }

    Optional<Stored<TaskRecord>> find(RandomId id) {
        return records.find(TYPE, id);
    }

    Listing<Stored<TaskRecord>> list(
            @Nullable String job, Predicate<TaskRecord> filter, @Nullable String cursor, int limit) {
        return records.list(TYPE, job == null ? ALL : listOf(job), filter, cursor, limit);
    }

    Listing<Stored<TaskRecord>> listUnfinished(Predicate<TaskRecord> filter, @Nullable String cursor, int limit) {
        return records.list(TYPE, UNFINISHED, filter, cursor, limit);
    }

    void forEach(Consumer<Stored<TaskRecord>> visitor) {
        records.forEach(TYPE, ALL, visitor);
    }

    /** Unlike {@link #save}, it fails if it cannot write. */
    void change(RandomId id, UnaryOperator<TaskRecord> change) {
        find(id).ifPresent(task -> records.update(TYPE, id, change));
    }

    void forEachUnfinished(Consumer<Stored<TaskRecord>> visitor) {
        records.forEach(TYPE, UNFINISHED, visitor);
    }

    /** A restore must work on a full disk and on a read-only server, so this may leave the task unsaved. */
    boolean save(Stored<TaskRecord> task) {
        if (repository.readOnlyReason().isPresent()) {
            return false;
        }
        try {
            records.put(TYPE, task.id(), task.value().shortened());
            if (task.value().finishedAt() != null) {
                dropOld(listOf(task.value().job()));
            }
            return true;
        } catch (CofferException e) {
            LOG.warn("The task {} was not saved. {}", task.id(), e.getMessage());
            return false;
        }
    }

    private void dropOld(String list) {
        records.beyond(TYPE, list, KEPT_FOR_A_JOB).stream()
                .filter(old -> old.value().finishedAt() != null)
                .forEach(old -> records.delete(TYPE, old.id()));
    }

    private static List<String> listsOf(TaskRecord task) {
        return task.finishedAt() == null
                ? List.of(ALL, listOf(task.job()), UNFINISHED)
                : List.of(ALL, listOf(task.job()));
    }

    private static String listOf(@Nullable String job) {
        return "job-tasks/" + requireNonNullElse(job, "");
    }
}
