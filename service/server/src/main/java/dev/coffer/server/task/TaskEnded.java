package dev.coffer.server.task;

import dev.coffer.records.Stored;

/** An event: a task has succeeded, failed or been cancelled. */
public record TaskEnded(Stored<TaskRecord> task) {}
