/** Backups and restores by chunks, for the client, and the probe with which it examines a proxy. */
@NullMarked
package dev.coffer.server.transfer;

import org.jspecify.annotations.NullMarked;
