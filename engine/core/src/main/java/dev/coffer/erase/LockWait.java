package dev.coffer.erase;

import java.time.Instant;

/**
 * An erase has done all that it can, and locked objects still have what it names.
 *
 * @param sequence the highest of any record then; what was given up later is not its concern
 * @param until when the last of the locks ends
 */
public record LockWait(long sequence, Instant until) {}
