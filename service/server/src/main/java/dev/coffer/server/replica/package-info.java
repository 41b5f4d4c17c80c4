/** Keeps the replicas filled and tended, and tells how they are. */
@NullMarked
package dev.coffer.server.replica;

import org.jspecify.annotations.NullMarked;
