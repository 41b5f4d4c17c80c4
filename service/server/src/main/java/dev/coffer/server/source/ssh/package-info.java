/** Runs a program on another host. Nothing in the server's {@code ~/.ssh}, and no agent, has a part in it. */
@NullMarked
package dev.coffer.server.source.ssh;

import org.jspecify.annotations.NullMarked;
