/** The server's side of a client's backups and restores, in which neither learns a chunk's real id. */
@NullMarked
package dev.coffer.exchange;

import org.jspecify.annotations.NullMarked;
