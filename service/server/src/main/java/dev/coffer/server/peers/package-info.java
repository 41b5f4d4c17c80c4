/** What the features need to know of the other nodes of a cluster. On a lone server there are none. */
@NullMarked
package dev.coffer.server.peers;

import org.jspecify.annotations.NullMarked;
