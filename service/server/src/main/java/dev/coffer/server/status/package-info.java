/** Whether all is well: one view of each job's state, and the routes, metrics and events that show it. */
@NullMarked
package dev.coffer.server.status;

import org.jspecify.annotations.NullMarked;
