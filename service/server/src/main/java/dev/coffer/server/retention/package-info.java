/** Applies each job's retention, empties the trash, and pauses when the snapshots or the clock cannot be trusted. */
@NullMarked
package dev.coffer.server.retention;

import org.jspecify.annotations.NullMarked;
