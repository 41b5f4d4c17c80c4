package dev.coffer.server.task;

import dev.coffer.server.api.NewTaskJson;
import dev.coffer.server.api.TaskTypeJson;
import dev.coffer.server.auth.Caller;
import java.util.Set;

/** The work behind one type of task. */
public interface TaskKind {
    TaskTypeJson type();

    /** The fields that a request for it may have, besides {@code type}. */
    Set<String> fields();

    /** Checks the caller and the request, and does nothing yet. */
    Work prepare(Caller caller, NewTaskJson request);
}
