/** Snapshots as a read-only file system, through FUSE. */
@NullMarked
package dev.coffer.client.mount;

import org.jspecify.annotations.NullMarked;
