/** How the servers of one repository agree: one writer at a time, or the equal nodes of a cluster. */
@NullMarked
package dev.coffer.coordination;

import org.jspecify.annotations.NullMarked;
