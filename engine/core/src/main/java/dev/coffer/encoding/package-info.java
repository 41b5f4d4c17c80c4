/** How values become bytes: ids, tagged binary fields and JSON. */
@NullMarked
package dev.coffer.encoding;

import org.jspecify.annotations.NullMarked;
