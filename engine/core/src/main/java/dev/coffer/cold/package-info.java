/** A store whose packs of data may be frozen, and whose tables can be read all the same. */
@NullMarked
package dev.coffer.cold;

import org.jspecify.annotations.NullMarked;
