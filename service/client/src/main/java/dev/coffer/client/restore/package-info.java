/** Restores: to a folder with the engine's own code, or of one file to standard output. */
@NullMarked
package dev.coffer.client.restore;

import org.jspecify.annotations.NullMarked;
