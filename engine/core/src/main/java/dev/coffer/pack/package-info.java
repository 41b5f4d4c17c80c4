/** Blocks and packs: how chunks are compressed, sealed and laid out in an object. */
@NullMarked
package dev.coffer.pack;

import org.jspecify.annotations.NullMarked;
