/** Signing in to a host over SSH, for stores and for sources. Nothing in {@code ~/.ssh}, and no agent, has a part in it. */
@NullMarked
package dev.coffer.remote.ssh;

import org.jspecify.annotations.NullMarked;
