/** Work that runs on the server after the request that asked for it has been answered. */
@NullMarked
package dev.coffer.server.task;

import org.jspecify.annotations.NullMarked;
