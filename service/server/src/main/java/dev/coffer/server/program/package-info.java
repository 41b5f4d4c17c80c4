/** Runs other programs for a task: never through a shell, and never with the server's own secrets. */
@NullMarked
package dev.coffer.server.program;

import org.jspecify.annotations.NullMarked;
