/** A server as a node: what it shows of its cluster, what it tells the others, and how it leaves. */
@NullMarked
package dev.coffer.server.cluster;

import org.jspecify.annotations.NullMarked;
