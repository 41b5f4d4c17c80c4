/** Listing, comparing and searching what snapshots hold. Names count as content, so all of it needs {@code read}. */
@NullMarked
package dev.coffer.server.browse;

import org.jspecify.annotations.NullMarked;
