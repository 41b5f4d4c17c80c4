/** Passphrases, the sealing key, and the kit that a new machine needs. */
@NullMarked
package dev.coffer.server.keys;

import org.jspecify.annotations.NullMarked;
