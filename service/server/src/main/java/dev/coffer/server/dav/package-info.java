/** Jobs, snapshots and their files as a read-only WebDAV share. */
@NullMarked
package dev.coffer.server.dav;

import org.jspecify.annotations.NullMarked;
