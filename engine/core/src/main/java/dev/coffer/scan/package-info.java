/** Turns a local folder into a tree, reading only the files that have changed. */
@NullMarked
package dev.coffer.scan;

import org.jspecify.annotations.NullMarked;
