package dev.coffer.server.task;

import dev.coffer.server.api.TaskTypeJson;
import org.jspecify.annotations.Nullable;

/** Which tasks a list should have. What is null does not matter. */
record TaskFilter(@Nullable String job, @Nullable TaskTypeJson type, boolean onlyUnfinished) {
    boolean matches(TaskRecord task) {
        return (job == null || job.equals(task.job()))
                && (type == null || type == task.type())
                && (!onlyUnfinished || task.finishedAt() == null);
    }
}
