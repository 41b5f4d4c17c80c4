/** Further repositories with the keys of the primary one, which are filled from it and each open alone. */
@NullMarked
package dev.coffer.replica;

import org.jspecify.annotations.NullMarked;
