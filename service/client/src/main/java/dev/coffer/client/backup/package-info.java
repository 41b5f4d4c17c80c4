/** Backups: of folders, by the chunks that the job lacks; of streams, in parts. */
@NullMarked
package dev.coffer.client.backup;

import org.jspecify.annotations.NullMarked;
