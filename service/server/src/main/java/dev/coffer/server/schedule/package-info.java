/** Starts tasks when they fall due, makes up for those that were missed, and repeats those that failed. */
@NullMarked
package dev.coffer.server.schedule;

import org.jspecify.annotations.NullMarked;
