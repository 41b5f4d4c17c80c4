/**
 * Restore drills: reads a snapshot back, and loads a dump into a scratch database. A dump is untrusted, so its
 * statements run only in other processes, and with no right to anything but the scratch database.
 */
@NullMarked
package dev.coffer.server.drill;

import org.jspecify.annotations.NullMarked;
