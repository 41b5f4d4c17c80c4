/** Takes paths out of snapshots, and their bytes and names out of the store. {@link dev.coffer.erase.Eraser} is the way in. */
@NullMarked
package dev.coffer.erase;

import org.jspecify.annotations.NullMarked;
