package dev.coffer.server.task;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.encoding.RandomId;
import dev.coffer.error.CofferException;
import dev.coffer.records.Listing;
import dev.coffer.records.RecordType;
import dev.coffer.records.Records;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.server.api.TaskStateJson;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.store.ObjectKind;
import java.util.ArrayList;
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
    private static final String OF_A_MEMBER = "member-tasks";
    private static final String RUNNING = "running-tasks";
    private static final int ORDERS_AT_ONCE = 100;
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

    Optional<Stored<TaskRecord>> unfinishedOf(TaskTypeJson type, @Nullable String job) {
        return records.first(TYPE, turnOf(type, job));
    }

    /** The nodes that unfinished tasks are for. Empty stands for a lone server. */
    List<Optional<RandomId>> membersWithUnfinished() {
        List<Optional<RandomId>> members = new ArrayList<>();
        records.forFirstOfEach(TYPE, OF_A_MEMBER, task -> members.add(memberOf(task.value())));
        return members;
    }

    void forEachUnfinishedOf(Optional<RandomId> member, Consumer<Stored<TaskRecord>> visitor) {
        records.forEach(TYPE, listOfMember(member), visitor);
    }

    void forEachRunning(Consumer<Stored<TaskRecord>> visitor) {
        records.forEach(TYPE, RUNNING, visitor);
    }

    /** Some of the tasks that other nodes have handed to one. */
    List<Stored<TaskRecord>> ordersFor(RandomId member) {
        return records.list(TYPE, ordersOf(member), null, ORDERS_AT_ONCE)
                .items()
                .reversed();
    }

    /** Unlike {@link #save}, it fails if it cannot write. */
    Stored<TaskRecord> add(Stored<TaskRecord> task) {
        return records.put(TYPE, task.id(), task.value());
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
        List<String> lists = new ArrayList<>(List.of(ALL, listOf(task.job())));
        if (task.finishedAt() == null) {
            lists.addAll(List.of(UNFINISHED, turnOf(task.type(), task.job()), listOfMember(memberOf(task))));
        }
        if (task.state() == TaskStateJson.RUNNING) {
            lists.add(RUNNING);
        }
        if (task.placement() != null && task.placement().order() != null) {
            lists.add(ordersOf(task.placement().member()));
        }
        return lists;
    }

    private static Optional<RandomId> memberOf(TaskRecord task) {
        return Optional.ofNullable(task.placement()).map(Placement::member);
    }

    private static String listOfMember(Optional<RandomId> member) {
        return OF_A_MEMBER + "/" + member.map(RandomId::toString).orElse("");
    }

    private static String ordersOf(RandomId member) {
        return "task-orders/" + member;
    }

    private static String turnOf(TaskTypeJson type, @Nullable String job) {
        return "task-turns/" + type + "/" + requireNonNullElse(job, "");
    }

    private static String listOf(@Nullable String job) {
        return "job-tasks/" + requireNonNullElse(job, "");
    }
}
