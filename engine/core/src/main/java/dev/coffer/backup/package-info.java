/** The ways in: each turns its input into a tree, and commits it only if the input was whole. */
@NullMarked
package dev.coffer.backup;

import org.jspecify.annotations.NullMarked;
