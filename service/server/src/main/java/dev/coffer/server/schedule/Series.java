package dev.coffer.server.schedule;

import dev.coffer.server.api.NewTaskJson;
import dev.coffer.server.api.TaskTypeJson;
import org.jspecify.annotations.Nullable;

/**
 * The scheduled tasks of one type and job.
 *
 * @param job null for the repository's own
 */
record Series(TaskTypeJson type, @Nullable String job) {
    NewTaskJson request() {
        return new NewTaskJson()
                .type(type)
                .job(job)
                .depth(type == TaskTypeJson.VERIFY ? NewTaskJson.DepthEnum.SAMPLE : null);
    }
}
