package dev.coffer.server.status;

import dev.coffer.records.Stored;
import dev.coffer.server.api.RunningBackupJson;
import dev.coffer.server.job.Backups;
import dev.coffer.server.task.TaskRecord;
import dev.coffer.server.task.TaskView;
import dev.coffer.server.task.Tasks;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Turns the difference between two looks at tasks, backups and jobs into events. For one thread at a time. */
@Component
final class Changes {
    private final Tasks tasks;
    private final TaskView taskView;
    private final Backups backups;
    private final JobStates states;

    private Set<Stored<TaskRecord>> seenTasks = Set.of();
    private Map<Backups.Running, Long> seenBackups = Map.of();
    private Map<String, JobState> seenJobs = Map.of();

    Changes(Tasks tasks, TaskView taskView, Backups backups, JobStates states) {
        this.tasks = tasks;
        this.taskView = taskView;
        this.backups = backups;
        this.states = states;
    }

    /** @param ended tasks, which may have begun since the last look too; those that are reported are removed */
    void look(Collection<Stored<TaskRecord>> ended, Consumer<Event> out) {
        lookAtBackups(out);
        lookAtTasks(ended, out);
        List<JobState> jobs = states.all();
        jobs.stream()
                .filter(job -> !job.equals(seenJobs.get(job.name())))
                .forEach(job -> out.accept(new Event("job", job.name(), caller -> job.toJson())));
        seenJobs = jobs.stream().collect(Collectors.toMap(JobState::name, job -> job));
    }

    /** No list has the running backups, and one may be silent for minutes. */
    void repeatBackups(Consumer<Event> out) {
        seenBackups.forEach((backup, bytes) -> out.accept(event(backup, bytes, false)));
    }

    private void lookAtBackups(Consumer<Event> out) {
        Map<Backups.Running, Long> now =
                backups.running().stream().collect(Collectors.toMap(backup -> backup, Backups.Running::bytes));
        now.forEach((backup, bytes) -> {
            if (!bytes.equals(seenBackups.get(backup))) {
                out.accept(event(backup, bytes, false));
            }
        });
        seenBackups.keySet().stream()
                .filter(backup -> !now.containsKey(backup))
                .forEach(backup -> out.accept(event(backup, backup.bytes(), true)));
        seenBackups = now;
    }

    private void lookAtTasks(Collection<Stored<TaskRecord>> ended, Consumer<Event> out) {
        Set<Stored<TaskRecord>> now = Set.copyOf(tasks.running());
        now.stream().filter(task -> !seenTasks.contains(task)).forEach(task -> out.accept(event(task)));
        seenTasks = now;
        for (Stored<TaskRecord> task : List.copyOf(ended)) {
            // Its end is held back until the other routes show it too.
            if (now.stream().noneMatch(running -> running.id().equals(task.id()))) {
                out.accept(event(task));
                ended.remove(task);
            }
        }
    }

    private Event event(Stored<TaskRecord> task) {
        return new Event("task", task.value().job(), caller -> taskView.toJson(task, caller));
    }

    private static Event event(Backups.Running backup, long bytes, boolean ended) {
        RunningBackupJson json = new RunningBackupJson()
                .id(backup.id().toString())
                .job(backup.job().name())
                .startedAt(backup.backup().startedAt())
                .bytes(bytes)
                .ended(ended);
        return new Event("backup", json.getJob(), caller -> json);
    }
}
