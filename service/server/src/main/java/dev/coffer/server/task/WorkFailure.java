package dev.coffer.server.task;

/** Why a task failed, in words for anyone who may monitor its job. */
public final class WorkFailure extends RuntimeException {
    public WorkFailure(String message) {
        super(message);
    }

    public WorkFailure(String message, Throwable cause) {
        super(message, cause);
    }
}
