/** Jobs: named series of backups, with their settings. */
@NullMarked
package dev.coffer.server.job;

import org.jspecify.annotations.NullMarked;
