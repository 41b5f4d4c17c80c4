/** Cutting content into chunks, and naming them. Keys come from outside. */
@NullMarked
package dev.coffer.chunk;

import org.jspecify.annotations.NullMarked;
