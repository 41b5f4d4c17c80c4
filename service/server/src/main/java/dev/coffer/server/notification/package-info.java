/** Tells people and programs when a job goes wrong, and when it is well again. */
@NullMarked
package dev.coffer.server.notification;

import org.jspecify.annotations.NullMarked;
