/** Finds out whether every snapshot can still be restored, and names the paths that cannot. */
@NullMarked
package dev.coffer.verify;

import org.jspecify.annotations.NullMarked;
