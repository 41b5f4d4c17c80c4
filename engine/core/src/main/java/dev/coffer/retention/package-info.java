/** Decides which snapshots of a job stay, and when new ones look like an accident or an attack. It reads and deletes nothing. */
@NullMarked
package dev.coffer.retention;

import org.jspecify.annotations.NullMarked;
