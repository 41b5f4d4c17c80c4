/** What a client and a server send each other when they exchange chunks. docs/client-protocol.md describes it. */
@NullMarked
package dev.coffer.wire;

import org.jspecify.annotations.NullMarked;
