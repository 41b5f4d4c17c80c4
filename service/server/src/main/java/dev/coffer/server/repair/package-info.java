/** The repair task, and what tells that one is needed. */
@NullMarked
package dev.coffer.server.repair;

import org.jspecify.annotations.NullMarked;
