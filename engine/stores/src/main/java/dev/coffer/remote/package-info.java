/** Stores across a network. Each protocol is a {@link dev.coffer.remote.Remote}; what they have in common is here. */
@NullMarked
package dev.coffer.remote;

import org.jspecify.annotations.NullMarked;
