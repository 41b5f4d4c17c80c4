package dev.coffer.server.maintenance;

import dev.coffer.server.auth.Caller;
import dev.coffer.server.task.Run;

/** What each reclaim does first, to let go of what is no longer wanted. */
public interface ReclaimStep {
    /** A problem that it notes in the run's progress fails the task, but does not stop the reclaim. */
    void perform(Caller caller, Run run);
}
