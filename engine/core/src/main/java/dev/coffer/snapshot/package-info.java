/** The records that make trees into backups: what they hold, and their order, trash and deletion. */
@NullMarked
package dev.coffer.snapshot;

import org.jspecify.annotations.NullMarked;
