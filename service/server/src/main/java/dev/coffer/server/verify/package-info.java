/** The verify task, and what the status and the metrics say of it. */
@NullMarked
package dev.coffer.server.verify;

import org.jspecify.annotations.NullMarked;
