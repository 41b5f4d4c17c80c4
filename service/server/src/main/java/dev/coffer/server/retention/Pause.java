package dev.coffer.server.retention;

import java.time.Instant;

/**
 * Lasts until an admin resumes.
 *
 * @param cause a sentence
 */
record Pause(Instant since, String cause) {}
