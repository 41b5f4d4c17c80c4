/** Questions about what snapshots hold. Each answers with one page, for a bounded amount of work. */
@NullMarked
package dev.coffer.browse;

import org.jspecify.annotations.NullMarked;
