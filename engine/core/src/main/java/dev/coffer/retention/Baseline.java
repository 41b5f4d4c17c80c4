package dev.coffer.retention;

import dev.coffer.encoding.RandomId;
import java.time.Instant;

/**
 * What is known to be normal for a job. It is stored, since what retention leaves no longer shows the job's pace.
 *
 * @param snapshot the newest that was accepted
 * @param time that snapshot's, for when it is gone
 * @param perHour the most snapshots that came within an hour
 * @param perDay the same for a day, or 0 if the job has not been seen for a whole one
 */
public record Baseline(RandomId snapshot, Instant time, int perHour, int perDay) {}
