package dev.coffer.server.task;

/** What a task does. It has been checked, and only waits for its turn. */
public interface Work {
    /** Runs to the end, or throws. It has a platform thread, which is never interrupted. */
    void perform(Run run);
}
