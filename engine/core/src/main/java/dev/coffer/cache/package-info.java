/** What a scan remembers between runs, apart from where that is kept. Losing it costs only time. */
@NullMarked
package dev.coffer.cache;

import org.jspecify.annotations.NullMarked;
